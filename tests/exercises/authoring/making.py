from fractions import Fraction
from types import MappingProxyType

from exercises.authoring.definitions import read_definition
from exercises.authoring.family import family_of
from exercises.questions.marking import mark

NONE = MappingProxyType({})


def template(values=NONE, key="1", part=NONE, **fields):
    """With one part, `answer`, unless `parts` are given. Datasets named x and y are shown."""
    listed = [
        {"name": name, "formula": formula, "heading": name if name in ("x", "y", "y_i") else ""}
        for name, formula in values.items()
    ]
    parts = [{"id": "answer", "prompt": "Well?", "key": key, **part}]
    return read_definition(
        {"kind": "template", "title": "T", "text": "Text", "values": listed, "parts": parts, **fields}
    )


def version(definition, seed=1):
    return family_of("own", definition, None).version(seed)


def data_of(question):
    return [[Fraction(value) for value in series] for series in question["data"].values()]


def verdicts(question, **answers):
    marked = mark(question["parts"], {id.replace("_", "-"): str(answer) for id, answer in answers.items()})
    return [marking.mistake or marking.verdict for marking in marked.values()]

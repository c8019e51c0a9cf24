"""A question with its keys, for a person to read."""

import re
from fractions import Fraction

from exercises.checker.evaluation import evaluate
from exercises.questions.kinds import reading_of
from exercises.questions.model import OpenPart, Question


def typeset(part: OpenPart, answer: str) -> str:
    """A key or a mistake in LaTeX, with a decimal where its size is not plain."""
    if part["kind"] == "drag":
        return re.sub(r"\d+/\d+", lambda fraction: _decimal(fraction[0]), answer)
    read_as, places = reading_of(part, answer).read_as, part.get("places")
    if part["kind"] == "number" and "\\" in read_as:
        decimal = _decimal(answer, places + 1 if isinstance(places, int) else 3)
        sign = "=" if Fraction(decimal) == evaluate(answer, {}) else r"\approx"
        return f"{read_as} {sign} {decimal}"
    return read_as


def _decimal(number: str, places: int = 3) -> str:
    return f"{float(evaluate(number, {}) or 0):z.{places}f}".rstrip("0").rstrip(".")


def to_markdown(question: Question) -> str:
    lines = [f"# {question['family']}, seed {question['seed']}", "", question["text"], ""]
    lines += [f"- {name}, {question['headings'][name]}: {', '.join(row)}" for name, row in question["data"].items()]
    lines += [f"- {figure.get('title', 'Figure')}: {figure['description']}" for figure in question["figures"]]
    for number, part in enumerate(question["parts"], start=1):
        lines += ["", f"{number}. {part['prompt']}"]
        lines += [f"   - ({choice['id']}) {choice['text']}" for choice in part.get("choices", [])]
        lines += [f"   - Key: `{part['key']}`"]
        lines += [f"   - Any list with `{condition['holds']}`" for condition in part.get("conditions", [])]
        lines += [f"   - {mistake['id']}, `{mistake['answer']}`: {mistake['feedback']}" for mistake in part["mistakes"]]
    lines += ["", "## Hints", "", *(f"- {hint}" for hint in question["hints"])]
    return "\n".join([*lines, "", "## Solution", "", question["solution"], ""])

"""Every family at every level, read back and compared with the checker and with the oracles."""

import os
import re
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction
from string import ascii_lowercase

import pytest

from exercises.checker import Spec, matches
from exercises.exports.formats import FORMATS
from exercises.exports.quiz import Entry, Quiz
from exercises.families import LEVELS, catalogue
from exercises.questions.marking import mark
from tests.oracles import as_typed, worked_out
from tests.support.lms_files import READERS, words
from tests.support.versions import versions

SEEDS = int(os.environ.get("SEEDS", 0))
LAST_OF_A_TOPIC = {family.topic: id for id, family in catalogue().items()}.values()
STEP = Fraction(1, 1000)


def verdict(part, text):
    return mark([{**part, "follows": []}], {part["id"]: str(text)})[part["id"]].verdict


def prose(markdown):
    return re.sub(r"[\s*`]", "", markdown)


def however_set(markdown):
    """A pattern for its words, with any maths between them. Some of that is plain text in an export."""
    return ".+?".join(re.escape(prose(piece)) for piece in markdown.split("$")[::2])


def check_number(box, part, format):
    for low, high in box.right:
        for probe in [(round(end / STEP) + offset) * STEP for end in (low, high) for offset in (-1, 0, 1)]:
            assert box.accepts(probe) == (verdict(part, probe) == "correct"), (part["key"], probe)
    for (low, high), right, said in box.answers:
        if not right:
            named = mark([{**part, "follows": []}], {part["id"]: str((low + high) / 2)})[part["id"]]
            assert re.fullmatch(however_set(named.message), prose(said))
    assert format == "qti" or len(box.answers) > len(part["mistakes"])


def check_part(inputs, part, oracle, format):
    first, letters = inputs[0], [choice["id"] for choice in part.get("choices", [])]
    if first.kind == "essay":
        assert "conditions" in part or part["kind"] in ("sketch", "blocks", "working")
    elif part["kind"] in ("list", "matrix") and first.kind == "number":
        if isinstance(oracle, str):
            oracle = [Fraction(entry) for entry in re.findall(r"[-\d./]+", oracle)]
        assert all(box.accepts(value) for box, value in zip(inputs, oracle, strict=True))
        assert not any(box.accepts(value + 0.006) for box, value in zip(inputs, map(float, oracle), strict=True))
    elif first.kind == "number":
        check_number(first, part, format)
        assert first.accepts(oracle if not isinstance(oracle, str) else oracle.strip("[]{}").split(",")[0])
    elif part["kind"] in ("order", "blocks"):
        picked = ", ".join(box.right[0].lower() for box in inputs)
        assert picked == part["key"] == as_typed(oracle or picked)
    elif letters:
        assert [prose(text) for text, *_ in first.answers] == [prose(choice["text"]) for choice in part["choices"]]
        picked = ", ".join(letter for letter, (_, right, _) in zip(letters, first.answers, strict=True) if right)
        assert picked == part["key"] == as_typed(oracle or picked)
        assert (first.kind == "several") == (part["kind"] == "multi")
    else:
        (key,) = first.right
        for option, right, _ in first.answers:
            assert (
                verdict(part, option.strip("$").replace(r",\ ", ", ").replace(r"\text{none}", "none")) == "correct"
            ) == right
        if part["kind"] == "set":
            assert matches(Spec.of({**part, "key": key.strip("$")}), as_typed(oracle))


WEIGHTS = {"working": 3, "blocks": 2, "written": 2}  # as the manual gives them


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("family", catalogue())
def test_each_part_comes_back_with_its_data_key_mistakes_and_points(family, format):
    count = SEEDS or (2 if family in LAST_OF_A_TOPIC else 1)
    made = {level: versions(family, level, count) for level in LEVELS}
    quiz = Quiz("All", [Entry(level, family, Decimal(10), made[level]) for level in LEVELS])
    parts, points = defaultdict(list), defaultdict(Fraction)
    for asked in READERS[format](FORMATS[format].write(quiz, [])):
        level, number = asked.place
        question = made[level][number - 1]
        oracles = worked_out(question)
        assert asked.data == question["data"]
        assert asked.html.count("<img") >= len(question["figures"])
        kinds = dict(zip(ascii_lowercase, (part["kind"] for part in question["parts"]), strict=False))
        assert len({Fraction(weight, WEIGHTS.get(kinds[letter], 1)) for letter, weight in asked.weights.items()}) <= 1
        parts[asked.place] += asked.parts
        points[asked.place] += asked.points
        for letter, inputs in asked.parts.items():
            part = question["parts"][ascii_lowercase.index(letter)]
            assert prose(part["prompt"]) in prose(words(asked.html))
            check_part(inputs, part, oracles.get(part["id"]), format)
            feedback = prose(words(asked.feedback) + "".join(said for box in inputs for *_, said in box.answers))
            assert all(re.search(however_set(mistake["feedback"]), feedback) for mistake in part["mistakes"])
    assert {place: "".join(sorted(letters)) for place, letters in parts.items()} == {
        (level, number): ascii_lowercase[: len(question["parts"])]
        for level in LEVELS
        for number, question in enumerate(made[level], start=1)
    }
    assert set(points.values()) == {10}

"""The families of derivations and proofs: their lines against NumPy, their variety, and other people's workings."""

import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from exercises.families import LEVELS, catalogue
from exercises.families.derivations_and_proofs import TITLE
from exercises.questions.marking import mark
from tests.oracles.workings import false_lines
from tests.support.versions import versions

WORKINGS = tomllib.loads(Path(__file__).with_name("workings.toml").read_text("utf-8"))["question"]
every_family = pytest.mark.parametrize("family", [id for id, family in catalogue().items() if family.topic == TITLE])
every_level = pytest.mark.parametrize("level", LEVELS)


@every_family
@every_level
def test_each_line_of_a_key_is_true_and_a_mistake_ends_at_its_one_false_line(family, level):
    rng = np.random.default_rng(level)

    def failing(part, working):
        return {line for _ in range(6) for line in false_lines(part, working, rng)}

    for part in (part for each in versions(family, level, 10) for part in each["parts"] if part["kind"] == "working"):
        assert not failing(part, part["key"]), part["key"]
        for mistake in part["mistakes"]:
            assert min(failing(part, mistake["answer"])) == len(mistake["answer"].split("\n")), mistake


@every_family
@every_level
def test_most_pairs_of_students_have_different_keys_in_every_typed_part(family, level):
    keys = [
        [part["key"] for part in each["parts"] if part["kind"] not in ("choice", "blocks")]
        for each in versions(family, level, 10)
    ]
    shared = Counter(any(map(str.__eq__, mine, theirs)) for at, mine in enumerate(keys) for theirs in keys[:at])
    assert shared[False] >= 0.75 * shared.total()


@pytest.mark.parametrize("case", WORKINGS, ids=lambda case: f"{case['family']}-{case['level']}")
def test_other_routes_are_taken_and_leaps_and_slips_are_not(case):
    (part,) = [part for part in versions(case["family"], case["level"], 1)[0]["parts"] if part["kind"] == "working"]

    def marked(working):
        return mark([part], {part["id"]: working.replace(" | ", "\n")})[part["id"]]

    assert [(each, marked(each).message) for each in case["honest"] if marked(each).verdict != "correct"] == []
    assert [each for each in case["leaps"] if ">" not in marked(each).marks] == []
    assert {id: marked(each).mistake for id, each in case.get("slips", {}).items()} == {
        id: id for id in case.get("slips", {})
    }

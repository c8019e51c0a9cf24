"""A mistake that several families share has one definition, and every family's feedback keeps to it."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files

import pytest

from exercises.families.shared.mistakes import common, is_common, suspected
from tests.support.versions import named_mistakes

LISTED = tomllib.loads(files("exercises.families.shared").joinpath("mistakes.toml").read_text("utf-8"))


@cache
def feedback_by_id():
    found = defaultdict(lambda: defaultdict(set))
    for family, mistake in named_mistakes():
        found[mistake["id"]][family].add(mistake["feedback"])
    return found


def keeps_to(definition, feedback):
    """Words in brackets may be any, and so may maths, since a family may rename its letters."""
    first_sentence = definition["feedback"].split(". ")[0].removesuffix(".")
    opening = "[^.]+".join(map(re.escape, re.split(r"\[.+?\]|\$.+?\$", first_sentence)))
    return bool(re.match(rf"{opening}\.( |$)", feedback)) or feedback.startswith(f"Perhaps you {definition['name']}. ")


def test_an_id_that_families_share_has_a_definition():
    assert [id for id, families in feedback_by_id().items() if len(families) > 1 and not is_common(id)] == []


def test_no_family_words_a_common_mistake_in_its_own_way():
    strays = [
        (id, family, feedback)
        for id, definition in LISTED["common"].items()
        for family, texts in feedback_by_id()[id].items()
        for feedback in texts
        if not keeps_to(definition, feedback)
    ]
    assert strays == []
    assert not keeps_to(LISTED["common"]["sum-for-mean"], "You have lost the factor $1/n$ of the average.")


def test_each_definition_is_used_and_is_the_only_one():
    assert [id for id in LISTED["common"] if not feedback_by_id()[id]] == []
    assert [id for id in LISTED["names"] if is_common(id)] == []


@pytest.mark.parametrize(
    ("mistake", "feedback"),
    [
        (common("sum-for-mean", 9), "That is the total of the losses. An average divides by the number of readings."),
        (common("sum-for-mean", 9, "a total", "its size"), "That is a total. An average divides by its size."),
        (common("sum-for-mean", 9, r"$\sum y_i$", hint="Halve it."), r"That is $\sum y_i$. Halve it."),
        (common("sum-for-mean", 9, hint=""), "That is the total of the losses."),
        (suspected("sum-for-mean", 9, "Count them."), "Perhaps you used the total, not the average. Count them."),
    ],
)
def test_a_family_gives_its_own_words_and_hint(mistake, feedback):
    assert mistake == ("sum-for-mean", 9, feedback)

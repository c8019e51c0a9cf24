"""One self-test for all the families."""

import json
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from xml.etree import ElementTree

import pytest

from exercises.families import catalogue
from exercises.figures import to_svg
from exercises.markup import to_html
from exercises.questions.marking import mark
from exercises.questions.model import key_of, without_key
from tests.support.oracles import best_constants, right_answers

SEEDS = range(60)
every_family = pytest.mark.parametrize("family", catalogue())


@cache
def versions(family):
    """As they come back from storage."""
    return [json.loads(json.dumps(catalogue()[family].generate(seed))) for seed in SEEDS]


def marked(part, response):
    return mark(without_key(part), key_of(part), response)


def to_two_places(text):
    value = Fraction(text)
    return str((Decimal(value.numerator) / value.denominator).quantize(Decimal("0.01"), ROUND_HALF_UP))


@every_family
def test_a_seed_repeats_exactly_and_seeds_differ(family):
    assert [catalogue()[family].generate(seed) for seed in SEEDS] == versions(family)
    assert len({json.dumps(question["data"]) for question in versions(family)}) >= 55


@every_family
def test_the_key_and_the_oracles_answer_are_both_right(family):
    for question in versions(family):
        answers = right_answers(question)
        for part in question["parts"]:
            assert marked(part, part["key"]).verdict == "correct"
            assert marked(part, answers[part["id"]]).verdict == "correct"
            if part["kind"] == "number":
                assert Fraction(part["key"]) == Fraction(answers[part["id"]])
                assert marked(part, to_two_places(part["key"])).verdict == "correct"


@every_family
def test_each_mistake_is_rejected_by_name_even_when_rounded(family):
    for question in versions(family):
        for part in question["parts"]:
            assert part["mistakes"]
            for mistake in part["mistakes"]:
                answer = mistake["answer"]
                for response in [answer, to_two_places(answer)] if "places" in part else [answer]:
                    marking = marked(part, response)
                    assert (marking.verdict, marking.mistake) == ("incorrect", mistake["id"])
                    assert marking.message == mistake["feedback"]


@every_family
def test_everything_renders_and_reads_as_a_person_would_write_it(family):
    for question in versions(family):
        texts = [question["text"], question["solution"]]
        for part in question["parts"]:
            texts += [part["prompt"], *(mistake["feedback"] for mistake in part["mistakes"])]
        for text in texts:
            assert not re.search(r"(?<![\d.])1[w(]|[+-] -|\.\d{5}", text), text
            shown = "".join(ElementTree.fromstring(f"<div>{to_html(text)}</div>").itertext())
            assert not re.search(r"[$\\]|\*\*", shown), shown
        for figure in question["figure"], question["solution_figure"]:
            assert ElementTree.fromstring(to_svg(figure)).get("aria-label") == figure["description"]


@every_family
def test_the_questions_figure_shows_the_data_and_nothing_else(family):
    for question in versions(family):
        first = next(iter(question["data"].values()))
        assert Counter(x for x, _ in question["figure"]["points"]) == Counter(map(float, first))
        assert not {"curves", "marks", "bars"} & set(question["figure"])


@every_family
def test_the_data_are_few_small_and_unsorted(family):
    for question in versions(family):
        columns = [[int(value) for value in column] for column in question["data"].values()]
        assert all(len(column) <= 8 and max(map(abs, column)) <= 40 for column in columns)
        assert columns[0] != sorted(columns[0])


def test_any_constant_of_a_flat_stretch_is_right_and_none_beyond_it():
    flat = 0
    for question in versions("best-constant"):
        if question["given"]["loss"] == "absolute":
            best = best_constants("absolute", [int(value) for value in question["data"]["y"]])
            part = question["parts"][0]
            assert {marked(part, str(h)).verdict for h in best} == {"correct"}
            assert {marked(part, str(h)).verdict for h in (best[0] - 0.02, best[-1] + 0.02)} == {"incorrect"}
            flat += len(best) > 1
    assert flat


def test_carrying_the_rounded_slope_on_still_gives_the_right_loss():
    for question in versions("best-slope"):
        *_, slope, risk = question["parts"]
        w = Fraction(to_two_places(slope["key"]))
        misses = [int(y) - w * int(x) for x, y in zip(*question["data"].values(), strict=True)]
        assert marked(risk, to_two_places(sum(miss**2 for miss in misses) / len(misses))).verdict == "correct"


def test_the_expanded_formula_is_not_a_completed_square():
    formula, square, *_ = versions("risk-parabola")[0]["parts"]
    assert marked(square, formula["key"]).verdict == "invalid"


def test_the_winning_slope_cannot_be_guessed_from_its_place():
    assert min(Counter(question["parts"][-1]["key"] for question in versions("loss-at-w")).values()) >= 20


def test_a_choice_that_was_not_offered_is_invalid():
    assert marked(versions("loss-at-w")[0]["parts"][-1], "z").verdict == "invalid"

from fractions import Fraction

import pytest

from exercises.families import LEVELS, catalogue
from exercises.questions.marking import mark
from tests.oracles.brute_force import best_constants, risk


def versions(family, level=2):
    return [catalogue()[family].generate(seed, level) for seed in range(30)]


def verdict(question, **answers):
    return mark(question["parts"], answers)[list(answers)[-1]].verdict


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("family", "data", "given", "part"),
    [
        ("best-slope", {"x", "y"}, set(), "slope"),
        ("loss-at-w", {"x", "y"}, {"w", "loss"}, "loss"),
        ("best-constant", {"y"}, {"loss"}, "constant"),
        ("risk-parabola", {"x", "y"}, set(), "formula"),
    ],
)
def test_the_documented_names_hold_at_every_level(family, level, data, given, part):
    question = catalogue()[family].generate(1, level)
    assert set(question["data"]) == data
    assert given <= set(question["given"])
    assert part in [each["id"] for each in question["parts"]]


def test_any_constant_of_a_flat_stretch_is_right_and_none_beyond_it():
    flat = 0
    for question in versions("best-constant"):
        best = best_constants(question["given"]["loss"], [int(value) for value in question["data"]["y"]])
        assert {verdict(question, constant=str(h)) for h in best} == {"correct"}
        assert {verdict(question, constant=str(h)) for h in (best[0] - 0.02, best[-1] + 0.02)} == {"incorrect"}
        flat += len(best) > 1
    assert flat


@pytest.mark.parametrize("level", LEVELS)
def test_carrying_the_rounded_slope_on_never_costs_the_loss(level):
    for question in versions("best-slope", level):
        w = round(Fraction(question["parts"][-2]["key"]), 2)
        x, y = ([int(value) for value in column] for column in question["data"].values())
        assert verdict(question, slope=str(w), risk=str(round(risk("squared", x, y, w), 2))) == "correct"


def test_the_expanded_formula_is_not_a_completed_square():
    question = versions("risk-parabola")[0]
    assert verdict(question, square=question["parts"][0]["key"]) == "invalid"

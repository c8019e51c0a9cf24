"""Follow-through on whole questions: honest slips carry, and inventions do not."""

import random
from copy import deepcopy
from fractions import Fraction

import pytest

from exercises.families import LEVELS, catalogue
from exercises.questions.marking import mark
from tests.oracles import right_answers


def parabola(a, b, c):
    """Flawless work from the formula a w^2 + b w + c."""
    vertex, risk = -b / (2 * a), c - b * b / (4 * a)
    formulas = {"formula": f"({a}) w^2 + ({b}) w + ({c})", "square": f"({a}) (w - ({vertex}))^2 + ({risk})"}
    return {**formulas, "vertex": str(vertex), "risk": str(risk)}


def coefficients(x, y):
    pairs = list(zip(x, y, strict=True))
    return [sum(row) / len(x) for row in zip(*((u * u, -2 * u * v, v * v) for u, v in pairs), strict=True)]


def parabolas():
    for level in LEVELS:
        for seed in range(4):
            question = catalogue()["risk-parabola"].generate(seed, level)
            yield question["parts"], *([Fraction(value) for value in question["data"][name]] for name in "xy")


def test_an_invented_parabola_earns_nothing_but_what_happens_to_be_right():
    own = {"formula": "w^2-2w+4", "square": "(w-1)^2+3", "vertex": "1", "risk": "3"}
    for parts, _, _ in parabolas():
        earned = {id for id, marking in mark(parts, own).items() if marking.verdict == "correct"}
        assert earned == {part["id"] for part in parts if part["key"] == own[part["id"]]}


def test_a_slip_in_a_parabola_costs_only_its_own_part():
    for parts, x, y in parabolas():
        a, b, c = coefficients(x, y)
        miscopied = coefficients([x[0] + 1, *x[1:]], y), coefficients(x, [*y[:-1], y[-1] + 2])
        for slip in *miscopied, (a, -b, c), (a, b, c + 100), (a + 7, b, c), (3 * a, 3 * b, 3 * c):
            verdicts = [marking.verdict for marking in mark(parts, parabola(*slip)).values()]
            assert verdicts == ["incorrect", "correct", "correct", "correct"], slip


@pytest.mark.parametrize("family", ["best-slope", "fit-line", "slope-outlier", "mean-balance", "correlation"])
def test_work_on_a_reading_that_was_miscopied_by_one_is_followed(family):
    chance, messages = random.Random(1), []
    for seed in range(12):
        question = catalogue()[family].generate(seed)
        copied = deepcopy(question)
        series = copied["data"][chance.choice(list(copied["data"]))]
        series[0] = str(int(series[0]) + 1)
        messages += [marking.message for marking in mark(question["parts"], right_answers(copied)).values()]
    assert any("earns its credit" in message for message in messages)
    assert not any("too far off" in message for message in messages)


@pytest.mark.parametrize(
    "equation", ["sum(ln(h) - 3 ln(y_i)) = 0", r"\frac{2}{n h}\sum_{i=1}^n (\ln h - 3\ln y_i) = 0"]
)
def test_a_wrong_equation_is_solved_with_or_without_its_chain_factor(equation):
    """The self-test passes these rules over, since they suit a form of the equation that its key does not have."""
    parts = catalogue()["custom-derive"].generate(1, options={"scale": "logarithms"})["parts"]
    for formula, verdict in ("exp(3 mean(ln(y_i)))", "correct"), ("exp(2 mean(ln(y_i)))", "incorrect"):
        marked = mark(parts, {"equation": equation, "formula": formula})
        assert (marked["equation"].verdict, marked["formula"].verdict) == ("incorrect", verdict)

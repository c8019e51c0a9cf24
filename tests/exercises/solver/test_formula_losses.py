"""These call the worker's tasks directly, to spare each case the start of a process."""

import math
import random
from fractions import Fraction as F

import pytest

from exercises.solver import NoMinimumError, Problem, Rounded, UnsettledError, minimise, write_number
from exercises.solver.formula import tasks
from tests.exercises.solver import oracles

X, Y = [1, 2, 3, 5, 6], [2, 1, 5, 4, 9]
SMOOTH = {
    "log(1 + (y - h)^2)": lambda y, h: math.log(1 + (y - h) ** 2),
    "1 - exp(-(y - h)^2 / 9)": lambda y, h: 1 - math.exp(-((y - h) ** 2) / 9),
    "log(cosh(y - h))": lambda y, h: math.log(math.cosh(y - h)),
    "abs(y - h)^1.5 + h / 9": lambda y, h: abs(y - h) ** 1.5 + h / 9,
    "exp(h) - y h": lambda y, h: math.exp(h) - y * h,
    "(y - 2h)^4": lambda y, h: (y - 2 * h) ** 4,
}
ODD = {
    "sqrt(abs(y - h))": lambda y, h: math.sqrt(abs(y - h)),
    "(y - h)^2 / (1 + (y - h)^2)": lambda y, h: (y - h) ** 2 / (1 + (y - h) ** 2),
    "min((y - h)^2, 2) + abs(h - 4) / 99": lambda y, h: min((y - h) ** 2, 2) + abs(h - 4) / 99,
    "h log(h / y) - h": lambda y, h: h * math.log(h / y) - h,
    "abs(y - h) / (y + h)": lambda y, h: abs(y - h) / (y + h),
    "(1/h - 1/y)^2": lambda y, h: (1 / h - 1 / y) ** 2,
}


def solve(loss, y, x=None, model="constant", **fields):
    return tasks.minimise(Problem(model, loss, y, x, **fields))


def outcome(method, problem):
    try:
        return method(problem)
    except NoMinimumError:
        return None


@pytest.mark.parametrize("model", ["constant", "origin", "line"])
@pytest.mark.parametrize(
    ("formula", "name", "settings"),
    [
        ("y^2 - 2 y h + h^2", "squared", {}),
        ("|y - h|", "absolute", {}),
        ("max((y - h)/4, 3(h - y)/4)", "pinball", {"tau": F(1, 4)}),
        ("max(0, y - h)", "pinball", {"tau": 1}),
        ("min(abs(y - h), 1) (abs(y - h) - min(abs(y - h), 1)/2)", "huber", {"delta": 1}),
        ("(abs(y - h) <= 2) (y - h)^2 / 2 + (abs(y - h) > 2) (2 abs(y - h) - 2)", "huber", {"delta": 2}),
    ],
)
def test_a_named_loss_spelled_out_has_the_same_minimum(model, formula, name, settings):
    rng = random.Random(model + formula)
    for _ in range(8):
        x, y, weights = oracles.draw(rng, model)
        fields = {"weights": weights, "domain": "real" if model == "line" else rng.choice(["real", "real", "positive"])}
        if len({u for u, weight in zip(x, weights or x, strict=True) if weight}) > (model == "line"):
            expected = outcome(minimise, Problem(model, name, y, x, **fields, **settings))
            assert outcome(tasks.minimise, Problem(model, formula, y, x, **fields)) == expected


@pytest.mark.parametrize("model", ["constant", "origin"])
@pytest.mark.parametrize("formula", SMOOTH | ODD)
def test_no_point_of_a_fine_grid_beats_one_parameter(model, formula):
    rng, loss = random.Random(model + formula), (SMOOTH | ODD)[formula]
    for _ in range(2):
        y = rng.sample(range(1, 25), rng.randint(2, 5))
        x = [rng.randint(1, 3) if model == "origin" else 1 for _ in y]

        def risk(t, x=x, y=y):
            return sum(loss(v, t * u) for u, v in zip(x, y, strict=True)) / len(y)

        found = solve(formula, y, x, model, domain="positive")
        for (best,) in found.best:
            assert risk(float(best)) == pytest.approx(float(found.risk), rel=1e-9, abs=1e-7)
        assert found.risk <= risk(oracles.zoom(risk, 0.01, 25)) + 1e-9


@pytest.mark.parametrize("formula", [*SMOOTH, "min((y - h)^2, 2) + abs(h - 4) / 99"])
def test_no_point_of_a_grid_beats_a_line(formula):
    loss, y = (SMOOTH | ODD)[formula], [2, 1, 5, 14, 9]

    def risk(w0, w1):
        return sum(loss(v, w0 + w1 * u) for u, v in zip(X, y, strict=True)) / len(y)

    found = solve(formula, y, X, "line")
    [(w0, w1)] = [map(float, best) for best in found.best]
    assert risk(w0, w1) == pytest.approx(float(found.risk), rel=1e-12)
    assert found.risk < min(risk(a / 7, b / 21) for a in range(-70, 70) for b in range(-40, 110))
    assert found.risk < min(risk(w0 + a, w1 + b) for a, b in [(1e-5, 0), (-1e-5, 0), (0, 1e-5), (0, -1e-5)])


@pytest.mark.parametrize(
    ("formula", "y", "best", "risk"),
    [
        ("(log(y) - log(h))^2", [2, 4, 27], ["6"], "1.211199910066347"),
        ("(log(y) - log(h))^4", [3], ["3"], "0"),
        ("-y log(h) - (1 - y) log(1 - h)", [1, 0, 1], ["2/3"], "0.6365141682948128"),
        ("(y - sigmoid(h))^2", [1, 0, 1], ["0.6931471805599453"], "2/9"),
        ("(y != h)", [4, 7, 4, 7, 9], ["4", "7"], "3/5"),
        ("(y - h^2)^2", [2], ["-1.414213562373095", "1.414213562373095"], "0"),
        ("log(1 + (y - h)^2)", [0, 10], ["0.1010205144336438", "9.898979485566356"], "2.302585092994046"),
        ("exp(y - h) - (y - h) - 1", [1000, 1001, 1003], ["1002.071233730888"], "0.7379003975548426"),
    ],
)
def test_exact_values_and_ties(formula, y, best, risk):
    found = solve(formula, y)
    assert ([write_number(h) for (h,) in found.best], found.flat, write_number(found.risk)) == (best, False, risk)


def test_a_flat_stretch_may_have_irrational_ends():
    found = solve("abs(y - exp(h))", [1, 2, 6, 7])
    assert (found.flat, found.risk) == (True, F(5, 2))
    assert [float(h) for (h,) in found.best] == pytest.approx([math.log(2), math.log(6)], rel=1e-15)


def test_minima_that_differ_in_the_hundreds_of_digits_are_told_apart():
    [(h,)] = solve("1 - exp(-(y - h)^2)", [0, 12, 36]).best
    assert (float(h), type(h)) == (12, Rounded)


@pytest.mark.parametrize(("formula", "p"), [("sqrt(abs(y - h))", F(1, 2)), ("abs(h - y)^3", 3), ("(y - h)^4", 4)])
def test_a_line_under_a_power_of_the_miss_is_lp(formula, p):
    assert solve(f"x {formula}", Y, X, "line") == minimise(Problem("line", "lp", Y, X, weights=X, p=p))


def test_a_line_at_two_values_of_x_is_fitted_at_each():
    found = solve("abs(log(y / h))", [1, 4, 3], [0, 0, 2], "line")
    assert (found.best, found.flat) == (((1, 1), (4, F(-1, 2))), True)
    assert float(found.risk) == pytest.approx(math.log(4) / 3)


def test_two_lines_that_mirror_each_other_tie():
    first, second = solve("(y^2 - h^2)^2", Y, X, "line").best
    assert [float(w) for w in first] == pytest.approx([-float(w) for w in second])


def test_an_irrational_transform_of_y_can_be_fitted_exactly():
    found = solve("abs(log(y) - h)", [2, 4, 8, 100, 32], [1, 2, 3, 4, 5], "line")
    assert [list(map(write_number, best)) for best in found.best] == [["0", "0.6931471805599453"]]


@pytest.mark.parametrize(
    ("formula", "model", "kind", "cause"),
    [
        ("(y - h)^3", "constant", NoMinimumError, "keeps falling as h increases"),
        ("(y - h)^2 exp(h)", "constant", NoMinimumError, "keeps falling as h decreases"),
        ("(y - h)^2 + 1/h", "constant", NoMinimumError, "approaches 0"),
        ("(y - h)^2 + 99 (h <= 6)", "constant", NoMinimumError, "approaches 6"),
        ("max(0, 1 - y h)", "origin", NoMinimumError, "unbounded"),
        ("(abs(y - h) >= 5)", "constant", NoMinimumError, "open set"),
        ("abs(1 - h^2) + abs(4 - h^2)", "constant", NoMinimumError, "not one region"),
        ("(y - h)^2 / (y - 5)", "constant", ValueError, "undefined at reading 3"),
        ("sqrt(y - h) + log(h - y)", "constant", ValueError, "undefined on the data"),
        ("abs(h + exp(h) - y)", "constant", UnsettledError, "could not be established"),
        ("y - h", "line", NoMinimumError, "keeps falling"),
        ("x - abs(y - h)", "line", NoMinimumError, "keeps falling"),
        ("y^2", "line", NoMinimumError, "unbounded"),
        ("(y - h)^3", "line", UnsettledError, "could not be established"),
        ("(y - h)^2 / 99 + (y != h)", "line", UnsettledError, "no jumps"),
        ("max(0, abs(y - h) - 3)^4", "line", UnsettledError, "could not be established"),
        ("sqared", "constant", ValueError, "none of squared, absolute"),
    ],
)
def test_an_error_names_its_cause(formula, model, kind, cause):
    with pytest.raises(kind, match=cause):
        solve(formula, Y, X, model)


def test_a_formula_cannot_use_an_x_that_is_missing():
    with pytest.raises(ValueError, match="no x"):
        solve("x (y - h)^2", Y)


def test_a_reading_without_weight_need_not_have_a_loss():
    problem = Problem("constant", "(y - h)^2 / y", [0, 2, 6], weights=[0, 1, 1])
    assert (tasks.minimise(problem).best, tasks.risk(problem, [3])) == (((3,),), F(2, 3))


def test_the_risk_is_undefined_where_any_part_of_a_loss_is():
    assert tasks.risks(Problem("constant", "abs(log(h) - y)", [1]), [[-1], [0], [1]]) == [None, None, 1]

from decimal import Decimal
from fractions import Fraction as F

import pytest

from exercises.solver import (
    Problem,
    Rounded,
    describe_number,
    dot,
    mean,
    median,
    midrange,
    minimise,
    parabola,
    read_number,
    working,
    write_number,
)


def test_summaries_are_exact_fractions():
    values = [9, F(1, 3), 2, F(1, 2)]
    summaries = [mean(values), median(values), median(values[:3]), midrange(values), dot(values, [1, 3, 0, 2])]
    assert summaries == [F(71, 24), F(5, 4), 2, F(14, 3), 11]
    assert {type(summary) for summary in summaries} == {F}


def test_a_weighted_parabola_is_the_risk():
    problem = Problem("constant", "squared", [2, 5, 11], weights=[3, 1, 2])
    a, b, c = parabola(problem)
    assert [a * h * h + b * h + c for h in (0, 1, 7)] == [problem.risk(h) for h in (0, 1, 7)]


@pytest.mark.parametrize(
    ("written", "value"),
    [(Decimal("0.1"), F(1, 10)), ("1e-9", F(1, 10**9)), (" −1 / 3 ", F(-1, 3)), (".5", F(1, 2)), ("5.", 5), (7, 7)],
)
def test_a_number_is_taken_as_written(written, value):
    assert read_number(written) == value


@pytest.mark.parametrize("written", ["two", "", "1/0", "1,5", "1e999999999", "9" * 401, True, None, [1], float("nan")])
def test_anything_else_is_refused(written):
    with pytest.raises(ValueError, match=r"not a number|longer than|beyond"):
        read_number(written)


@pytest.mark.parametrize(
    ("value", "written", "described"),
    [
        (F(1200), "1200", "1200"),
        (F(7, 5), "7/5", "7/5 (1.4)"),
        (F(-142, 55), "-142/55", "-142/55 (about -2.58182)"),
        (Rounded(100), "100.0000000000000", "about 100"),
        (Rounded(1, 3 * 10**500), "3.333333333333333e-501", "about 3.33333333333e-501"),
        (F(10**5000), "1" + "0" * 5000, "about 1e+5000"),
    ],
    ids=range(6),
)
def test_writing_numbers(value, written, described):
    assert (write_number(value), describe_number(value)) == (written, described)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"model": "plane"}, "constant, origin, line"),
        ({"y": []}, "between 1 and"),
        ({"y": [0] * 200_001}, "200,000"),
        ({"y": [F(1, k) for k in range(1, 3000)]}, "common denominator"),
        ({"model": "origin"}, "needs x"),
        ({"x": [1]}, "lengths differ"),
        ({"weights": [1, -1]}, "negative"),
        ({"weights": [0, 0]}, "every weight is 0"),
        ({"loss": "max", "weights": [1, 1]}, "no weights"),
        ({"loss": "lp"}, "needs p"),
        ({"loss": "lp", "p": 0}, "p must be positive"),
        ({"loss": "huber", "delta": 0}, "delta must be positive"),
        ({"loss": "pinball", "tau": 2}, "between 0 and 1"),
        ({"domain": "negative"}, "real or positive"),
        ({"model": "line", "x": [1, 2], "domain": "positive"}, "one-parameter"),
        ({"model": "line", "x": [1, 2], "weights": [1, 0]}, "every x with a positive weight is the same"),
        ({"loss": "absolute", "y": [-1, 2], "domain": "positive"}, "open set"),
        ({"y": [-3, 2], "domain": "positive"}, "no minimum"),
    ],
)
def test_a_faulty_problem_names_its_cause(fields, cause):
    with pytest.raises(ValueError, match=cause):
        minimise(Problem(**{"model": "constant", "loss": "squared", "y": [1, 2]} | fields))


@pytest.mark.parametrize(
    ("model", "loss", "settings", "shown"),
    [
        ("constant", "squared", {"weights": [1, 1, 1, 3]}, "sum(weight_i y_i) / sum(weight_i) = 24 / 6 = 4"),
        ("origin", "squared", {}, "42 / 30 = 7/5"),
        ("line", "squared", {}, "ybar - w1 xbar = 0"),
        ("origin", "absolute", {}, "below w = 5/4 the risk still falls. R'(w) -2"),
        ("constant", "pinball", {"tau": F(1, 3)}, "above h = 3 it rises. R'(h) 1/6"),
        ("line", "absolute", {}, "through readings 1, 2, 3."),
        ("constant", "huber", {"delta": 1}, "Within the cap: readings 2, 3, 4."),
        ("origin", "max", {}, "Above the fit by that much: reading 3."),
        ("constant", "zero-one", {}, "readings 3, 4"),
        ("line", "lp", {"p": F(3, 2)}, "and sum(sign(e_i) abs(e_i)^(1/2)) = 0"),
        ("constant", "lp", {"p": F(1, 2)}, "hits readings 3, 4"),
    ],
)
def test_the_working(model, loss, settings, shown):
    problem = Problem(model, loss, [1, 3, 5, 5], [1, 2, 3, 4], **settings)
    assert shown in " ".join(" ".join(step) for step in working(problem, minimise(problem)))

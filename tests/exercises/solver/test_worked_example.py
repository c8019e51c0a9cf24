"""Every number in the lesson's worked example."""

from fractions import Fraction as F

import pytest

from exercises.solver import Minimum, Problem, dot, mean, median, minimise, parabola

X, Y = [1, 2, 3, 4], [1, 3, 5, 5]
SLOPE = Problem("origin", "squared", Y, X)
READINGS = [2, 3, 4, 5, 16]


def decimals(text):
    return [F(word) for word in text.split()]


def test_the_sums_and_the_parabola():
    assert (dot(Y, Y), dot(X, Y), dot(X, X)) == (60, 42, 30)
    assert parabola(SLOPE) == (F(30, 4), F(-84, 4), F(60, 4)) == (F("7.5"), -21, 15)


def test_the_guess_of_one():
    assert SLOPE.predictions(1) == [1, 2, 3, 4]
    assert SLOPE.residuals(1) == [0, 1, 2, 1]
    assert SLOPE.losses(1) == [0, 1, 4, 1]
    assert SLOPE.risk(1) == sum(parabola(SLOPE)) == F("1.5")


def test_the_guess_of_two():
    assert SLOPE.residuals(2) == [-1, -1, -1, -3]
    assert SLOPE.losses(2) == [1, 1, 1, 9]
    assert SLOPE.risk(2) == 3


def test_the_best_slope():
    w = F("1.4")
    assert minimise(SLOPE) == Minimum(((w,),), False, F("0.3"))
    assert SLOPE.residuals(w) == decimals("-0.4 0.2 0.8 -0.6")
    assert SLOPE.losses(w) == decimals("0.16 0.04 0.64 0.36")
    assert sum(SLOPE.losses(w)) == F("1.2")
    assert dot(X, SLOPE.residuals(w)) == 0


def test_the_absolute_loss_at_the_best_slope():
    absolute, w = Problem("origin", "absolute", Y, X), F("1.4")
    assert absolute.losses(w) == decimals("0.4 0.2 0.8 0.6")
    assert (sum(absolute.losses(w)), absolute.risk(w)) == (2, F("0.5"))


def test_one_far_point_turns_the_line():
    x, y = [*X, 5], [*Y, 20]
    assert (dot(x, y), dot(x, x)) == (142, 55)
    [(w,)] = minimise(Problem("origin", "squared", y, x)).best
    assert (w, round(w, 2)) == (F(142, 55), F("2.58"))


def test_the_best_constant_under_squared_loss():
    problem = Problem("constant", "squared", READINGS)
    assert minimise(problem) == Minimum(((mean(READINGS),),), False, 26) == Minimum(((6,),), False, F(130, 5))
    assert problem.losses(6) == [16, 9, 4, 1, 100]
    assert (sum(problem.losses(4)), problem.risk(4)) == (150, 30)


def test_the_best_constant_under_absolute_loss():
    problem = Problem("constant", "absolute", READINGS)
    assert minimise(problem) == Minimum(((median(READINGS),),), False, F("3.2")) == Minimum(((4,),), False, F(16, 5))
    assert problem.losses(4) == [2, 1, 0, 1, 12]
    assert (sum(problem.losses(6)), problem.risk(6)) == (20, 4)


@pytest.mark.parametrize(("readings", "best"), [([1, 2, 100], 2), ([2, 3, 4, 5, 1600], 4)])
def test_a_wild_reading_leaves_the_median_alone(readings, best):
    assert minimise(Problem("constant", "absolute", readings)).best == ((best,),)

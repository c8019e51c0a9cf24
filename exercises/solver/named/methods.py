"""Which method fits which model and loss."""

from collections.abc import Iterable
from fractions import Fraction
from math import inf

from gmpy2 import mpq

from exercises.maths.numbers import fraction
from exercises.solver.losses import Absolute, Huber, LargestMiss, Loss, Pinball, Power, Squared, ZeroOne
from exercises.solver.minimum import Minimum, Parameters, check_size, never_reached, open_ended, unbounded
from exercises.solver.named import concave, hits, huber, minimax, power, quantile, squared
from exercises.solver.named.readings import Line, Reading, Stretch, readings_of
from exercises.solver.problem import Problem

MOST_FOR_A_LINE = 20_000
_HALF = mpq(1, 2)

Found = tuple[list[Parameters], bool]  # the minimisers, and whether they are the corners of a flat region


def minimise_named(problem: Problem, loss: Loss) -> Minimum:
    readings = readings_of(problem)
    if problem.model == "line":
        best, flat = _best_lines(readings, loss)
    else:
        best, flat = _best_values(readings, loss, problem.parameter_names[0], problem.domain == "positive")
    return Minimum(tuple(sorted(best)), flat, problem.risk(*best[0]))


def _best_values(readings: list[Reading], loss: Loss, name: str, positive: bool) -> Found:
    flat = False
    match loss:
        case ZeroOne():
            values = list(map(fraction, hits.best_slopes(readings, positive)))
        case Power(p) if p < 1:
            values = list(map(fraction, concave.best_slopes(readings, mpq(p), positive)))
        case Power(p):
            values = list(power.best_parameters(readings, mpq(p), with_intercept=False))
        case _:
            values = _ends(_best_stretch(readings, loss), name, positive)
            flat = len(values) > 1
    if positive and not any(value > 0 for value in values):
        raise never_reached(name, "approaches 0, which the positive domain leaves out")
    return [(value,) for value in values], flat


def _best_stretch(readings: list[Reading], loss: Loss) -> Stretch:
    match loss:
        case Absolute():
            return quantile.best_slopes(readings, _HALF)
        case Pinball(tau):
            return quantile.best_slopes(readings, mpq(tau))
        case Huber(delta):
            return huber.best_slopes(readings, mpq(delta))
        case LargestMiss():
            return minimax.best_slopes(readings)
    slope = squared.best_slope(readings)
    return slope, slope


def _ends(stretch: Stretch, name: str, positive: bool) -> list[Fraction]:
    low, high = stretch
    if positive and high <= 0:
        return []
    if high == inf:
        raise unbounded(f"every large enough {name} is best")
    if positive and low <= 0:
        raise open_ended(name, "0")
    if low == -inf:
        raise unbounded(f"every {name} up to {high} is best")
    return [fraction(low)] if low == high else [fraction(low), fraction(high)]


def _best_lines(readings: list[Reading], loss: Loss) -> Found:
    if not isinstance(loss, Squared):
        check_size(len(readings), MOST_FOR_A_LINE, "a line under any loss but squared")
    match loss:
        case ZeroOne():
            return _exact(hits.best_lines(readings)), False
        case Power(p) if p < 1:
            return _exact(concave.best_lines(readings, mpq(p))), False
        case Power(p):
            return [power.best_parameters(readings, mpq(p), with_intercept=True)], False
        case Absolute():
            corners = quantile.best_lines(readings, _HALF)
        case Pinball(tau):
            corners = quantile.best_lines(readings, mpq(tau))
        case Huber(delta):
            corners = huber.best_lines(readings, mpq(delta))
        case LargestMiss():
            corners = minimax.best_lines(readings)
        case _:
            corners = [squared.best_line(readings)]
    return _exact(corners), len(corners) > 1


def _exact(lines: Iterable[Line]) -> list[Parameters]:
    return [(fraction(intercept), fraction(slope)) for intercept, slope in lines]

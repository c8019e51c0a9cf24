"""Squared loss, by the normal equations."""

from fractions import Fraction

from gmpy2 import mpq

from exercises.maths.statistics import dot
from exercises.solver.named.readings import Line, Reading
from exercises.solver.problem import Problem


def parabola(problem: Problem) -> tuple[Fraction, Fraction, Fraction]:
    """The a, b and c of R(t) = a t² + b t + c, for a one-parameter model under squared loss."""
    if problem.loss != "squared" or problem.model == "line":
        raise ValueError("Only a one-parameter model under squared loss has a parabola for its risk.")
    x, y, weights, n = problem.feature, problem.y, problem.weights, len(problem.y)
    return dot(weights, x, x) / n, dot(weights, x, y) * Fraction(-2, n), dot(weights, y, y) / n


def best_slope(readings: list[Reading]) -> mpq:
    return sum(weight * x * y for x, y, weight in readings) / sum(weight * x * x for x, _, weight in readings)


def best_line(readings: list[Reading]) -> Line:
    total = sum(weight for _, _, weight in readings)
    mean_x = sum(weight * x for x, _, weight in readings) / total
    mean_y = sum(weight * y for _, y, weight in readings) / total
    slope = best_slope([Reading(x - mean_x, y, weight) for x, y, weight in readings])
    return mean_y - slope * mean_x, slope

from fractions import Fraction

from exercises.risk.problem import Problem
from exercises.risk.statistics import dot


def parabola(problem: Problem) -> tuple[Fraction, Fraction, Fraction]:
    """The a, b and c of R(t) = a t² + b t + c, for a one-parameter model under squared loss."""
    x, y, n = problem.feature, problem.y, len(problem.y)
    return dot(x, x) / n, -2 * dot(x, y) / n, dot(y, y) / n

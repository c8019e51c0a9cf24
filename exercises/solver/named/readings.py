"""A problem's data in gmpy2's rationals, as the methods for named losses take them."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from gmpy2 import mpq

from exercises.solver.problem import Problem

Line = tuple[mpq, mpq]  # intercept and slope
Stretch = tuple[mpq, mpq]  # a closed interval, either end of which may be infinite
ONE = mpq(1)


class Reading(NamedTuple):
    x: mpq
    y: mpq
    weight: mpq


def readings_of(problem: Problem) -> list[Reading]:
    """The readings that count. The one-parameter methods fit y ≈ t x, so for a constant every x is 1."""
    rows = zip(problem.feature, problem.y, problem.weights, strict=True)
    return [Reading(mpq(x), mpq(y), mpq(weight)) for x, y, weight in rows if weight]


def levelled(readings: Iterable[Reading], slope: mpq) -> list[Reading]:
    """What is left for an intercept to fit once a line's slope is fixed."""
    return [Reading(ONE, y - slope * x, weight) for x, y, weight in readings]


def steepest(readings: list[Reading], margin: mpq = 0) -> mpq:
    """A slope steeper than any best line's: it leaves the residuals in order of x, more than `margin` apart."""
    heights = [y for _, y, _ in readings]
    closest = min(right - left for left, right in pairwise(sorted({x for x, _, _ in readings})))
    return (2 * (max(heights) - min(heights)) + margin) / closest + 1

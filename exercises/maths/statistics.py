"""Exact summaries of a list of numbers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from statistics import multimode
from typing import TypeVar

from exercises.maths.numbers import Number

T = TypeVar("T")


def dot(*columns: Iterable[Number]) -> Fraction:
    """Σ a_i b_i for two columns, and likewise for one or for more."""
    products = []
    for row in zip(*columns, strict=True):
        above = below = 1
        for value in row:
            above *= value.numerator
            below *= value.denominator
        products.append((above, below))
    # Reducing once at the end is several times faster than adding fractions one by one.
    common = lcm(*{below for _, below in products})
    return Fraction(sum(above * (common // below) for above, below in products), common)


def mean(values: Iterable[Number]) -> Fraction:
    listed = list(values)
    return dot(listed) / len(listed)


def middle_pair(values: Sequence[T]) -> tuple[T, T]:
    """The two in the middle of the list as it stands, or the middle one twice."""
    return values[(len(values) - 1) // 2], values[len(values) // 2]


def median(values: Iterable[Number]) -> Fraction:
    """The middle value, or the midpoint of the middle two."""
    return Fraction(sum(middle_pair(sorted(values))), 2)


def midrange(values: Iterable[Number]) -> Fraction:
    listed = list(values)
    return Fraction(min(listed) + max(listed), 2)


def modes(values: Iterable[Number]) -> list[Fraction]:
    """Every most frequent value, ascending."""
    return sorted(map(Fraction, multimode(values)))


def covariance(x: Sequence[Number], y: Sequence[Number]) -> Fraction:
    """The covariance, divided by n as every spread here is."""
    return dot(x, y) / len(x) - mean(x) * mean(y)


def variance(values: Sequence[Number]) -> Fraction:
    return covariance(values, values)

"""Exact summaries of a list of numbers."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

Number = int | Fraction


def total(values: Iterable[Number]) -> Fraction:
    return _add([(value.numerator, value.denominator) for value in values])


def dot(a: Iterable[Number], b: Iterable[Number]) -> Fraction:
    return _add([(u.numerator * v.numerator, u.denominator * v.denominator) for u, v in zip(a, b, strict=True)])


def mean(values: Iterable[Number]) -> Fraction:
    listed = list(values)
    return total(listed) / len(listed)


def median(values: Iterable[Number]) -> Fraction:
    """The middle value, or the midpoint of the middle two."""
    ordered = sorted(values)
    return Fraction(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2], 2)


def midrange(values: Iterable[Number]) -> Fraction:
    listed = list(values)
    return Fraction(min(listed) + max(listed), 2)


def _add(ratios: list[tuple[int, int]]) -> Fraction:
    """Reducing once at the end is several times faster than adding fractions one by one."""
    common = lcm(*{below for _, below in ratios})
    return Fraction(sum(above * (common // below) for above, below in ratios), common)

"""Bounds on a function over a whole interval, which may be wide or unbounded. `arithmetic` is for single points.

mpmath's precision is global, so these are for a process with one thread.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from mpmath import iv, mp

Bounds = Any  # mpmath's interval, whose ends are `.a` and `.b`
Real = Any  # mpmath's float, which may be infinite

LARGEST_EXPONENT = 10**15
_GUARD_DIGITS = 20


@contextmanager
def precision(digits: int) -> Iterator[None]:
    before = mp.dps, iv.dps
    mp.dps = iv.dps = digits + _GUARD_DIGITS
    try:
        yield
    finally:
        mp.dps, iv.dps = before


def low(bounds: Bounds) -> Real:
    return mp.make_mpf(bounds._mpi_[0])


def high(bounds: Bounds) -> Real:
    return mp.make_mpf(bounds._mpi_[1])


def middle(bounds: Bounds) -> Real:
    return (low(bounds) + high(bounds)) / 2


def within(value: Real, error: Real) -> Bounds:
    return iv.mpf([-error, error]) + value


def hull(several: list[Bounds]) -> Bounds:
    return iv.mpf([min(map(low, several)), max(map(high, several))])


def is_finite(bounds: Bounds) -> bool:
    return bool(high(abs(bounds)) < mp.inf)


def sign_of(bounds: Bounds) -> int:
    """1 if nothing in the bounds is negative, -1 if nothing is positive, and 0 if both or neither."""
    return int(low(bounds) >= 0) - int(high(bounds) <= 0)


def around(value: Fraction) -> Bounds:
    return iv.mpf(value.numerator) / value.denominator


def log(argument: Bounds) -> Bounds:
    # Rounding can push an argument just past 0 at the edge of its domain.
    return iv.log(iv.mpf([max(low(argument), 0), max(high(argument), 0)]))


def exp(argument: Bounds) -> Bounds:
    least, most = low(argument), high(argument)
    least = -mp.inf if least < -LARGEST_EXPONENT else min(least, LARGEST_EXPONENT)
    most = mp.inf if most > LARGEST_EXPONENT else max(most, -LARGEST_EXPONENT)
    return iv.exp(iv.mpf([least, most]))


def sinh(argument: Bounds) -> Bounds:
    return (exp(argument) - exp(-argument)) / 2


def cosh(argument: Bounds) -> Bounds:
    size = abs(argument)
    least, most = ((exp(end) + exp(-end)) / 2 for end in (size.a, size.b))
    return iv.mpf([max(low(least), 1), high(most)])


def arctan(argument: Bounds) -> Bounds:
    ends = iv.mpf([mp.atan(low(argument)), mp.atan(high(argument))])
    return ends * (1 + iv.mpf([-4, 4]) * iv.eps)


def tanh(argument: Bounds) -> Bounds:
    return 1 - 2 / (exp(2 * argument) + 1)

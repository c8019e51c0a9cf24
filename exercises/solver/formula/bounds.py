"""Interval arithmetic on SymPy expressions: bounds that are certain to hold every value."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, reduce
from operator import add, mul
from typing import Any

import sympy
from mpmath import iv, libmp, mp
from sympy import Expr

from exercises.maths.numbers import settle
from exercises.solver.minimum import UnsettledError

Bounds = Any  # mpmath's interval, whose ends are `.a` and `.b`
Real = Any  # mpmath's float, which may be infinite

DIGITS = 100
_GUARD_DIGITS = 20
_LARGEST_EXPONENT = 10**15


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


def is_finite(bounds: Bounds) -> bool:
    return bool(high(abs(bounds)) < mp.inf)


def sign_of(bounds: Bounds) -> int:
    """1 if nothing in the bounds is negative, -1 if nothing is positive, and 0 if both or neither."""
    return int(low(bounds) >= 0) - int(high(bounds) <= 0)


def around(value: Fraction) -> Bounds:
    return iv.mpf(value.numerator) / value.denominator


def exactly(value: Real) -> Fraction:
    if not mp.isfinite(value) or abs(value.exp) > 10**7:
        raise UnsettledError("The formula's values are too large or too small to work with.")
    above, below = libmp.to_rational(value._mpf_)
    return Fraction(int(above), int(below))


def reported(bounds: Bounds) -> Fraction:
    """The one number that narrow bounds stand for."""
    least, most = exactly(low(bounds)), exactly(high(bounds))
    return settle((least + most) / 2, most - least)


def value_of(number: Expr) -> Fraction:
    if number.is_Rational:
        return Fraction(number.p, number.q)
    with precision(DIGITS + hidden_digits(number)):
        return reported(enclose(number))


def hidden_digits(expression: Expr, at: Bounds = None) -> int:
    """How many digits down the effect of a term such as exp(-900) may lie."""
    sizes = [high(abs(enclose(node.args[0], at))) for node in expression.atoms(sympy.exp, sympy.cosh, sympy.tanh)]
    return int(min(max(sizes, default=0), _LARGEST_EXPONENT))


def enclose(expression: Expr, variable: Bounds = None) -> Bounds:
    """Bounds on an expression in at most one variable, over the part of `variable` where it is defined."""
    return _compile(expression, iv.prec)(variable)


@cache
def _compile(expression: Expr, bits: int) -> Callable[[Bounds], Bounds]:
    if expression.is_Symbol:
        return lambda variable: variable
    if expression.is_Rational:
        constant = around(Fraction(expression.p, expression.q))
    elif expression.is_NumberSymbol or isinstance(expression, sympy.CRootOf):
        constant = iv.mpf(mp.mpf(expression.evalf(iv.dps + 5))) * (1 + iv.mpf([-4, 4]) * iv.eps)
    else:
        combine, parts = _operation(expression), [_compile(part, bits) for part in expression.args]
        if not expression.is_number:
            return lambda variable: combine(*[part(variable) for part in parts])
        constant = combine(*[part(None) for part in parts])
    return lambda _: constant


def _operation(expression: Expr) -> Callable[..., Bounds]:
    match expression:
        case sympy.Add():
            return lambda *parts: reduce(add, parts)
        case sympy.Mul():
            return lambda *parts: reduce(mul, parts)
        case sympy.exp():
            return _exp
        case sympy.Pow(exp=power) if power.is_Integer:
            return lambda base, _: base ** int(power)
        case sympy.Pow():
            return lambda base, power: _exp(power * _log(base))
        case sympy.log():
            return _log
        case sympy.sinh():
            return lambda argument: (_exp(argument) - _exp(-argument)) / 2
        case sympy.cosh():
            return lambda argument: _cosh(abs(argument))
        case sympy.tanh():
            return lambda argument: 1 - 2 / (_exp(2 * argument) + 1)
        case sympy.Abs():
            return abs
        case sympy.Max() | sympy.Min():
            pick = max if isinstance(expression, sympy.Max) else min
            return lambda *parts: iv.mpf([pick(map(low, parts)), pick(map(high, parts))])
    raise UnsettledError(f"The solver cannot bound {expression.func.__name__} in this formula.")


def _log(argument: Bounds) -> Bounds:
    # Rounding can push an argument just past 0 at the edge of its domain.
    return iv.log(iv.mpf([max(low(argument), 0), max(high(argument), 0)]))


def _cosh(size: Bounds) -> Bounds:
    least, most = ((_exp(end) + _exp(-end)) / 2 for end in (size.a, size.b))
    return iv.mpf([max(low(least), 1), high(most)])


def _exp(argument: Bounds) -> Bounds:
    least, most = low(argument), high(argument)
    least = -mp.inf if least < -_LARGEST_EXPONENT else min(least, _LARGEST_EXPONENT)
    most = mp.inf if most > _LARGEST_EXPONENT else max(most, -_LARGEST_EXPONENT)
    return iv.exp(iv.mpf([least, most]))

"""Bounds on a SymPy expression that are certain to hold every value, and the numbers to report from them."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce
from operator import add, mul

import sympy
from mpmath import iv, libmp, mp
from sympy import Expr

from exercises.maths.functions import BY_NODE, EXPONENTIAL
from exercises.maths.intervals import LARGEST_EXPONENT, Bounds, Real, around, exp, high, log, low, precision
from exercises.maths.numbers import settle
from exercises.solver.minimum import UnsettledError

DIGITS = 100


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


def hidden_digits(expression: Expr, at: Bounds = None, total: Bounds = None) -> int:
    """How many digits down the effect of a term such as exp(-900), or of a small one in a huge total, may lie."""
    sizes = [high(abs(enclose(node.args[0], at))) for node in expression.atoms(*EXPONENTIAL)]
    sizes += [] if total is None else [mp.log10(1 + high(abs(total)))]
    return int(min(max(sizes, default=0), LARGEST_EXPONENT))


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
    if (function := BY_NODE.get(type(expression))) and function.bounds:
        return function.bounds
    match expression:
        case sympy.Add():
            return lambda *parts: reduce(add, parts)
        case sympy.Mul():
            return lambda *parts: reduce(mul, parts)
        case sympy.Pow(exp=power) if power.is_Integer:
            return lambda base, _: base ** int(power)
        case sympy.Pow():
            return lambda base, power: exp(power * log(base))
        case sympy.Max() | sympy.Min():
            pick = max if isinstance(expression, sympy.Max) else min
            return lambda *parts: iv.mpf([pick(map(low, parts)), pick(map(high, parts))])
    raise UnsettledError(f"The solver cannot bound {expression.func.__name__} in this formula.")

"""Exact places on the line, and the exact roots of rational functions of `H`."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

import sympy
from sympy import Expr

from exercises.solver.formula.terms import H

_HIGHEST_DEGREE = 48
_SAME_DIGITS = 90
_FRACTIONS = sympy.QQ.frac_field(H)


@dataclass(frozen=True, order=True)
class Point:
    """An exact place on the line. Points compare by value, however SymPy happens to write them."""

    value: Fraction | float
    exact: Expr = field(compare=False)

    @classmethod
    def at(cls, number: Expr) -> "Point":
        if number.is_infinite:
            return cls(float(number), number)
        near = number if number.is_Rational else sympy.Rational(number.evalf(2 * _SAME_DIGITS).evalf(_SAME_DIGITS))
        return cls(Fraction(near.p, near.q), number)

    @property
    def is_finite(self) -> bool:
        return abs(self.value) != inf


LEFT, RIGHT = Point.at(-sympy.oo), Point.at(sympy.oo)


def inside(start: Point, end: Point) -> Expr:
    """A rational number between two points."""
    if start.is_finite and end.is_finite:
        return sympy.Rational(start.value + (end.value - start.value) * Fraction(10, 23))
    if start.is_finite or end.is_finite:
        return sympy.Rational(start.value + 1 if start.is_finite else end.value - 1)
    return sympy.Rational(10, 23)


def numerator(function: Expr) -> sympy.Poly | None:
    """The numerator in lowest terms, if this is a ratio of polynomials of modest degree with rational coefficients."""
    if any(not power.exp.is_Integer or abs(power.exp) > _HIGHEST_DEGREE for power in function.atoms(sympy.Pow)):
        return None
    if function.atoms(sympy.Function, sympy.NumberSymbol, sympy.Max, sympy.Min):
        return None
    total = _FRACTIONS.zero
    for part in sympy.Add.make_args(function):
        total += _FRACTIONS.from_sympy(part)
        if max(total.numer.degree(), total.denom.degree()) > _HIGHEST_DEGREE:
            return None
    return sympy.Poly(total.numer.as_expr(), H)


def roots_between(polynomial: sympy.Poly, start: Point, end: Point) -> list[Point]:
    return points_between([root for root, _ in polynomial.real_roots(multiple=False)], start, end)


def points_between(numbers: list[Expr], start: Point, end: Point) -> list[Point]:
    return sorted(point for point in set(map(Point.at, numbers)) if start < point < end)

"""Cutting a function of `H` at its kinks, jumps and poles, into pieces that are analytic."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import inf

import sympy
from sympy import Expr

from exercises.risk.formula.bounds import Bounds, Real, enclose, high, low
from exercises.risk.formula.terms import H
from exercises.risk.minimum import not_established

HIGHEST_DEGREE = 48
_SAME_DIGITS = 90
_FRACTIONS = sympy.QQ.frac_field(H)
_KINKS = (sympy.Abs, sympy.sign, sympy.Max, sympy.Min)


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


@dataclass(frozen=True)
class Piece:
    """A function that is analytic on the open interval from `start` to `end`."""

    start: Point
    end: Point
    function: Expr

    @cached_property
    def slope(self) -> Expr:
        return self.function.diff(H)

    @cached_property
    def bend(self) -> Expr:
        return self.slope.diff(H)

    @cached_property
    def _factored_slope(self) -> Expr:
        slopes = (part.diff(H) for part in sympy.Add.make_args(self.function))
        return sympy.Add(*(slope if numerator(slope) is None else sympy.factor(slope) for slope in slopes))

    def direction(self, over: Bounds) -> int:
        """1 if the function certainly rises throughout, -1 if it certainly falls, and otherwise 0."""
        slopes = enclose(self.slope, over)
        if low(slopes) < 0 < high(slopes) and high(abs(over)) == inf:
            slopes = enclose(self._factored_slope, over)  # which may avoid infinity minus infinity
        return int(low(slopes) >= 0) - int(high(slopes) <= 0)

    def floor(self, over: Bounds) -> Real:
        """A lower bound on the function."""
        if high(abs(over)) == inf and (direction := self.direction(over)):
            lowest = over.a if direction > 0 else over.b
            over = lowest if high(abs(lowest)) < inf else over
        return low(enclose(self.function, over))

    def span(self) -> tuple[Real, Real]:
        """Floats that hold the whole piece between them."""
        return (
            low(enclose(self.start.exact)) if self.start.is_finite else -inf,
            high(enclose(self.end.exact)) if self.end.is_finite else inf,
        )


def pieces_of(function: Expr, start: Point = LEFT, end: Point = RIGHT) -> list[Piece]:
    """In order, leaving out the stretches where the function is undefined."""
    return list(_split(function, start, end, frozenset()))


def inside(start: Point, end: Point) -> Expr:
    """A rational number between two points."""
    if start.is_finite and end.is_finite:
        return sympy.Rational(start.value + (end.value - start.value) * Fraction(10, 23))
    if start.is_finite or end.is_finite:
        return sympy.Rational(start.value + 1 if start.is_finite else end.value - 1)
    return sympy.Rational(10, 23)


def numerator(function: Expr) -> sympy.Poly | None:
    """The numerator in lowest terms, if this is a ratio of polynomials of modest degree with rational coefficients."""
    if any(not power.exp.is_Integer or abs(power.exp) > HIGHEST_DEGREE for power in function.atoms(sympy.Pow)):
        return None
    if function.atoms(sympy.Function, sympy.NumberSymbol, *_KINKS):
        return None
    total = _FRACTIONS.zero
    for part in sympy.Add.make_args(function):
        total += _FRACTIONS.from_sympy(part)
        if max(total.numer.degree(), total.denom.degree()) > HIGHEST_DEGREE:
            return None
    return sympy.Poly(total.numer.as_expr(), H)


def roots_between(polynomial: sympy.Poly, start: Point, end: Point) -> list[Point]:
    return _between([root for root, _ in polynomial.real_roots(multiple=False)], start, end)


def _split(function: Expr, start: Point, end: Point, cleared: frozenset[Expr]) -> Iterator[Piece]:
    """Work from the innermost trouble outwards, so that each guard is itself analytic when its zeros are sought."""
    troubles = ((node, _guard(node)) for node in sympy.postorder_traversal(function) if node not in cleared)
    node, guard = next(((node, guard) for node, guard in troubles if guard is not None), (None, None))
    if node is None:
        yield Piece(start, end, function)
        return
    for left, right in pairwise([start, *_zeros(guard, start, end), end]):
        sign = _sign(enclose(guard, enclose(inside(left, right))))
        if isinstance(node, _KINKS):
            yield from _split(function.xreplace({node: _branch(node, sign)}), left, right, cleared)
        elif sign > 0 or (sign < 0 and node.is_Pow and node.exp.is_Integer):
            yield from _split(function, left, right, cleared | {node})


def _guard(node: Expr) -> Expr | None:
    """What must keep its sign for this node to be analytic."""
    if isinstance(node, sympy.Max | sympy.Min):
        return node.args[0] - node.args[1] if node.has(H) else None
    risky = isinstance(node, (*_KINKS, sympy.log)) or (node.is_Pow and not (node.exp.is_Integer and node.exp > 0))
    return node.args[0] if risky and node.args[0].has(H) else None


def _branch(node: Expr, sign: int) -> Expr:
    first, *others = node.args
    if not others:
        return sign * first if isinstance(node, sympy.Abs) else sympy.Integer(sign)
    first_wins = (sign > 0) == isinstance(node, sympy.Max)
    return node.func(first, *others[1:]) if first_wins else node.func(*others)


def _sign(bounds: Bounds) -> int:
    return int(low(bounds) > 0) - int(high(bounds) < 0)


def _zeros(guard: Expr, start: Point, end: Point) -> list[Point]:
    if (polynomial := numerator(guard)) is not None:
        return roots_between(polynomial, start, end)
    if guard.is_positive or guard.is_negative:
        return []
    zeros = sympy.solveset(guard, H, sympy.Reals)
    if zeros.is_empty or isinstance(zeros, sympy.FiniteSet):
        return _between(list(zeros), start, end)
    raise not_established(f"no exact solution of {guard} = 0 was found")


def _between(numbers: list[Expr], start: Point, end: Point) -> list[Point]:
    return sorted(point for point in set(map(Point.at, numbers)) if start < point < end)

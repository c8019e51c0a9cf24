"""An analytic stretch of a function of `H`, and what can be shown of its shape."""

from dataclasses import dataclass
from functools import cache, cached_property

import sympy
from mpmath import iv, mp
from sympy import Expr

from exercises.maths.functions import EXPONENTIAL
from exercises.maths.intervals import Bounds, Real, high, is_finite, low, sign_of
from exercises.solver.formula.bounds import enclose
from exercises.solver.formula.points import Point, inside, numerator, roots_between
from exercises.solver.formula.terms import H

_DEEPEST_DERIVATIVE = 4


@dataclass(frozen=True)
class Piece:
    """A function that is analytic on the open interval from `start` to `end`."""

    start: Point
    end: Point
    function: Expr

    @cached_property
    def slope(self) -> Expr:
        return _derivative(self.function)

    @cached_property
    def curvature(self) -> Expr:
        return _derivative(self.slope)

    @cached_property
    def is_convex(self) -> bool:
        """Whether it can be shown to be convex."""
        parts = sympy.Add.make_args(self.function)
        return all(self._never_negative(_derivative(_derivative(part))) for part in parts) or self._has_no_inflection()

    def span(self) -> tuple[Real, Real]:
        """Floats that hold the whole piece between them."""
        return (
            low(enclose(self.start.exact)) if self.start.is_finite else -mp.inf,
            high(enclose(self.end.exact)) if self.end.is_finite else mp.inf,
        )

    def direction(self, over: Bounds) -> int:
        """1 if the function certainly rises throughout, -1 if it certainly falls, and otherwise 0."""
        direction = sign_of(enclose(self.slope, over))
        if direction or is_finite(over) or is_finite(over.a) == is_finite(over.b):
            return direction
        # Out to infinity, bounds often come to infinity minus infinity. A sign holds all the way if it holds at the
        # near end and the next derivative pushes it away from zero.
        near, outwards = (over.a, 1) if is_finite(over.a) else (over.b, -1)
        derivative = self.slope
        wanted = direction = sign_of(enclose(derivative, near))
        if direction == outwards and self.is_convex:
            return direction
        for _ in range(_DEEPEST_DERIVATIVE):
            if not wanted or sign_of(enclose(derivative, near)) != wanted:
                break
            if sign_of(enclose(_factored(derivative), over)) == wanted:
                return direction
            derivative, wanted = _derivative(derivative), wanted * outwards
        return 0

    def floor(self, over: Bounds) -> Real:
        """A lower bound on the function."""
        if not is_finite(over) and (direction := self.direction(over)):
            lowest = over.a if direction > 0 else over.b
            over = lowest if is_finite(lowest) else over
        return low(enclose(self.function, over))

    def _never_negative(self, expression: Expr) -> bool:
        if high(enclose(expression, enclose(inside(self.start, self.end)))) < 0:
            return False
        whole = iv.mpf(self.span())
        return bool(low(enclose(expression, whole)) >= 0 or low(enclose(_factor(expression), whole)) >= 0)

    def _has_no_inflection(self) -> bool:
        polynomial = numerator(self.curvature)
        if polynomial is None or roots_between(polynomial, self.start, self.end):
            return False
        return sign_of(enclose(self.curvature, enclose(inside(self.start, self.end)))) > 0


def _derivative(function: Expr) -> Expr:
    return sympy.Add(*map(_derivative_of_term, sympy.Add.make_args(function)))


@cache
def _derivative_of_term(term: Expr) -> Expr:
    """One term's derivative. It is cached, since neighbouring pieces of a risk curve share nearly all their terms."""
    return term.diff(H)


def _factored(function: Expr) -> Expr:
    """The function in factors, term by term. Terms that share a denominator or a factor such as exp(h) go together."""
    groups: dict[frozenset[Expr], Expr] = {}
    for term in sympy.Add.make_args(function):
        key = frozenset(part for node in term.atoms(sympy.Pow, sympy.Function) if (part := _kernel(node)) is not None)
        groups[key] = groups.get(key, 0) + term
    return sympy.Add(*map(_factor, groups.values()))


@cache
def _factor(expression: Expr) -> Expr:
    """Factors it with functions and high powers masked, or SymPy would take exp(1000 h) for a power of exp(h)."""
    expression = expression.rewrite(EXPONENTIAL, sympy.exp)
    masks: dict[Expr, Expr] = {}
    hidden: dict[Expr, Expr] = {}
    high_powers = {power for power in expression.atoms(sympy.Pow) if power.exp.is_Integer and abs(power.exp) > 8}
    for node in sorted(expression.atoms(sympy.Function) | high_powers, key=_size_of_argument):
        for mask, known in hidden.items():
            if node.func == known.func == sympy.exp and (k := sympy.cancel(node.exp / known.exp)) in range(-8, 9):
                masks[node] = mask**k
        if node not in masks:
            masks[node] = sympy.Dummy()
            hidden[masks[node]] = node
    return sympy.factor(expression.xreplace(masks)).xreplace(hidden)


def _size_of_argument(node: Expr) -> Real:
    return high(abs(enclose(node.args[0], iv.pi)))


def _kernel(node: Expr) -> Expr | None:
    if node.is_Pow:
        return None if node.exp.is_Integer and node.exp > 0 else node.base
    return node if node.has(H) else None

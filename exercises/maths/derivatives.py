"""Derivatives of unevaluated formulas, through sums over data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

import sympy
from sympy import Dummy, Expr, S

from exercises.maths.functions import BY_NODE, Kink, call
from exercises.maths.nodes import Element, Greatest, Holds, Least, Over, add, divide, multiply, negate, power, subtract
from exercises.maths.rewriting import replaced


class NoDerivative(ValueError):
    """Raised for what has no rule here, such as a median of values that move with the variable."""


@dataclass(frozen=True)
class Derivative:
    """Differentiates by one variable. `spend` is told of the work."""

    variable: Expr
    spend: Callable[[int], None]
    at_kinks: bool = False  # whether a kink has a slope, the mean of those on its sides, or is a singular point
    chain_rule: bool = True  # without it, the result is what a student gets who forgets it

    def by(self, variable: Expr) -> "Derivative":
        return replace(self, variable=variable)

    def of(self, node: Expr) -> Expr:
        self.spend(5)
        kind = type(node)
        if node == self.variable:
            return S.One
        if not node.args or kind is Element:
            return S.Zero
        if node.is_Add:
            return _total([self.of(term) for term in node.args])
        if node.is_Mul or kind is Holds:
            return self._of_product(node.args if node.is_Mul else (node,))
        if node.is_Pow:
            return self._of_power(*node.args)
        if kind in (Least, Greatest):
            return self.of(reduce(lambda left, right: _chosen(left, right, is_greatest=kind is Greatest), node.args))
        if kind is Over:
            return self._of_over(node)
        if kind in BY_NODE:
            return self._chained(self._slope(node), node.args[0])
        raise NoDerivative

    def _chained(self, outer: Expr, inner: Expr) -> Expr:
        slope = self.of(inner)
        return slope if slope is S.Zero else outer if slope is S.One or not self.chain_rule else multiply(outer, slope)

    def _slope(self, node: Expr) -> Expr:
        inside, kink = node.args[0], BY_NODE[type(node)].kink
        if kink is Kink.CORNER:
            return call("sign", inside) if self.at_kinks else divide(inside, node)
        if kink is Kink.JUMP:
            return divide(S.Zero, S.One if self.at_kinks else inside)
        letter = Dummy(real=True)
        return replaced(node.func(letter).diff(letter), {letter: inside})

    def _of_product(self, factors: tuple[Expr, ...]) -> Expr:
        self.spend(len(factors) ** 2)
        slopes = [S.Zero if type(factor) is Holds else self.of(factor) for factor in factors]
        terms = [
            multiply(*factors[:place], slope, *factors[place + 1 :])
            for place, slope in enumerate(slopes)
            if slope is not S.Zero
        ]
        guards = [factor for factor in factors if type(factor) is Holds and not self.at_kinks]
        gaps = [subtract(*sides) for guard in guards for sides in pairwise(guard.args[1:])]
        return _total(terms + [divide(S.Zero, gap) for gap in gaps if self.of(gap) is not S.Zero])

    def _of_power(self, base: Expr, exponent: Expr) -> Expr:
        lowered = exponent - 1 if exponent.is_Rational else add(exponent, S.NegativeOne)
        rest = S.One if lowered is S.Zero else base if lowered is S.One else power(base, lowered)
        by_exponent = self._chained(multiply(power(base, exponent), call("log", base)), exponent)
        return _total([self._chained(multiply(exponent, rest), base), by_exponent])

    def _of_over(self, node: Expr) -> Expr:
        operation, body, *bounds = node.args
        if (slope := self.of(body)) is S.Zero:
            return slope
        if operation.name == "sum":
            return Over(operation, slope, *bounds)
        if operation.name == "prod":
            return multiply(node, Over(sympy.core.symbol.Str("sum"), divide(slope, body), *bounds))
        raise NoDerivative


def _total(terms: list[Expr]) -> Expr:
    return add(*[term for term in terms if term is not S.Zero])


def _chosen(left: Expr, right: Expr, *, is_greatest: bool) -> Expr:
    gap = call("abs", subtract(left, right))
    return multiply(S.Half, add(left, right, gap if is_greatest else negate(gap)))

"""A formula's value and its slope in h, in floating point and at many places at once."""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sympy import Expr

from exercises.maths.functions import BY_NODE
from exercises.maths.nodes import Greatest, Holds, Least
from exercises.pauses import may_pause

Floats = NDArray[np.float64]
Dual = tuple[Any, Any]  # a value and its slope, which is None where it is not wanted or is 0 throughout

FUNCTIONS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "abs": (np.abs, np.sign),
    "sign": (np.sign, np.zeros_like),
    "log": (lambda x: np.log(np.where(x > 0, x, np.nan)), np.reciprocal),
    "exp": (np.exp, np.exp),
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda x: -np.sin(x)),
    "tan": (np.tan, lambda x: np.cos(x) ** -2),
    "arctan": (np.arctan, lambda x: 1 / (1 + x**2)),
    "sinh": (np.sinh, np.cosh),
    "cosh": (np.cosh, np.sinh),
    "tanh": (np.tanh, lambda x: np.cosh(x) ** -2),
}
_RELATIONS = dict(
    zip("<≤>≥=≠", (np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal), strict=True)
)


def dual(node: Expr, symbols: Mapping[str, Dual]) -> Dual:
    """Walks the tree that the checker has read. The value is NaN where there is none."""
    if node.is_Symbol:
        return symbols[node.name]
    if not node.args:
        return np.float64(float(node)), None
    may_pause()
    if isinstance(node, Holds):
        signs, *sides = node.args
        pairs = pairwise(dual(side, symbols)[0] for side in sides)
        tests = (
            np.where(np.isnan(a - b), np.nan, _RELATIONS[sign](a, b))
            for sign, (a, b) in zip(signs.name, pairs, strict=True)
        )
        return math.prod(tests), None
    parts = (dual(each, symbols) for each in node.args)
    if node.is_Pow:
        return _power(next(parts), next(parts), node.exp)
    if row := BY_NODE.get(type(node)):
        (inner, slope), (function, derivative) = next(parts), FUNCTIONS[row.spellings.split()[0]]
        return function(inner), _chained(lambda: derivative(inner), slope)
    if isinstance(node, Least | Greatest):
        return reduce(lambda a, b: _extreme(a, b, 1 if isinstance(node, Greatest) else -1), parts)
    if node.is_Add:
        return reduce(lambda a, b: (a[0] + b[0], _sum(a[1], b[1])), parts)
    if node.is_Mul:
        return reduce(_product, parts)
    raise ValueError("This formula holds something that cannot be drawn.")


def _sum(a: Any, b: Any) -> Any:
    return b if a is None else a if b is None else a + b


def _chained(outer: Callable[[], Any], inner: Any) -> Any:
    return None if inner is None else np.where(inner == 0, 0, outer() * inner)  # so `sqrt(abs(e))` is level at its cusp


def _product(a: Dual, b: Dual) -> Dual:
    return a[0] * b[0], _sum(_chained(lambda: b[0], a[1]), _chained(lambda: a[0], b[1]))


def _power(base: Dual, exponent: Dual, exact: Expr) -> Dual:
    x, p = base[0], exponent[0]
    value = np.where(x == 0, np.nan, x**p) if exact.is_Rational and exact.p < 0 else x**p
    if exact.is_Rational and exact.q > 1 and exact.q % 2:  # a negative number has a cube root
        value = np.abs(x) ** p * np.sign(x) ** (exact.p % 2)
    by_base = _chained(lambda: p * np.where(x == 0, x ** (p - 1), value / x), base[1])
    return value, _sum(by_base, _chained(lambda: value * np.log(x), exponent[1]))


def _extreme(a: Dual, b: Dual, sign: int) -> Dual:
    value = np.maximum(a[0], b[0]) if sign > 0 else np.minimum(a[0], b[0])
    if a[1] is None and b[1] is None:
        return value, None
    share = (1 + np.sign(sign * (a[0] - b[0]))) / 2  # at a kink, half of each slope
    return value, _sum(
        _chained(lambda: a[1], None if a[1] is None else share),
        _chained(lambda: b[1], None if b[1] is None else 1 - share),
    )

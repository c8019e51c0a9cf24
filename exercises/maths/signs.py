"""The signs that a formula can take, as far as its shape shows: a square is not negative, nor is a sum of squares."""

from functools import reduce

from sympy import Expr, S

from exercises.maths.arrays import Entry, Product, transposed
from exercises.maths.functions import BY_NODE
from exercises.maths.nodes import SIZE, Element, Greatest, Holds, Least, Over

Signs = frozenset[int]

ANY, POSITIVE, NOT_NEGATIVE = frozenset({-1, 0, 1}), frozenset({1}), frozenset({0, 1})


def signs_of(node: Expr) -> Signs:
    """Every sign that it may have where it has a value, and perhaps more."""
    kind = type(node)
    if node.is_Rational:
        return frozenset({(node.p > 0) - (node.p < 0)})
    if node.is_Add:
        signs = frozenset({0})
        for term in node.args:
            if (signs := added(signs, signs_of(term))) == ANY:
                break
        return signs
    if node.is_Mul:
        return reduce(multiplied, map(signs_of, node.args))
    if node.is_Pow:
        return _of_power(signs_of(node.base), node.exp)
    if node.is_Symbol or kind is Element:
        return POSITIVE if (node.args[0] if node.args else node).is_positive else ANY
    if kind is Over:
        operation, body, _, first, last = node.args
        signs = signs_of(body)
        if not (signs <= NOT_NEGATIVE or (operation.name == "sum" and 1 not in signs)):
            return ANY
        return signs if first is S.One and last is SIZE else signs | NOT_NEGATIVE
    if kind is Entry and type(node.args[0]) is Product:  # as in vᵀv
        factors = node.args[0].args
        is_mirrored = len(factors) % 2 == 0 and factors == tuple(map(transposed, reversed(factors)))
        return NOT_NEGATIVE if is_mirrored and node.args[1] == node.args[2] else ANY
    if kind in (Least, Greatest):
        choose = min if kind is Least else max
        ways = map(signs_of, node.args)
        return reduce(lambda left, right: frozenset(choose(a, b) for a in left for b in right), ways)
    if (function := BY_NODE.get(kind)) and function.sign:
        never_zero = function.zeros == () or (function.zeros == (0,) and 0 not in signs_of(node.args[0]))
        return frozenset({function.sign} if never_zero else {function.sign, 0})
    return NOT_NEGATIVE if kind is Holds else POSITIVE if node in (S.Pi, S.Exp1) else ANY


def added(left: Signs, right: Signs) -> Signs:
    return ANY if {-1, 1} <= left | right else frozenset(a or b for a in left for b in right)


def multiplied(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a in left for b in right)


def _of_power(base: Signs, exponent: Expr) -> Signs:
    if base == POSITIVE:
        return base
    if not exponent.is_Rational:
        return NOT_NEGATIVE if base <= NOT_NEGATIVE else ANY
    signs = base if exponent.p * exponent.q % 2 else frozenset(map(abs, base))
    return signs if exponent.p > 0 else signs - {0} or ANY

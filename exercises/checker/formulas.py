"""A formula as an ordinary, evaluated SymPy expression, for callers that do algebra with it."""

from collections.abc import Mapping
from math import log2

import sympy
from sympy import Expr, S

from exercises.checker.read import Kind, read
from exercises.checker.read.vocabulary import symbols_of
from exercises.checker.wording import InvalidAnswer
from exercises.maths.arrays import Array
from exercises.maths.functions import EXPONENTIAL
from exercises.maths.nodes import Greatest, Holds, Least, Over

HIGHEST_DEGREE = 100
MOST_BITS = 100_000
_RELATIONS = {"<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge, "=": sympy.Eq, "≠": sympy.Ne}


def read_expression(text: str, symbols: Mapping[str, str]) -> Expr:
    """Reads and evaluates a formula, or raises `ValueError`. A `unit` symbol is taken as merely positive."""
    declared = symbols_of(symbols)
    if any(domain.is_series for _, domain in declared):
        raise ValueError("A formula takes single values, not series of data.")
    expression = read(text, Kind.EXPRESSION, declared).value
    _size(expression)
    try:
        evaluated = _evaluated(expression)
    except (TypeError, ValueError):  # SymPy's refusal to order a value that is not real
        evaluated = S.NaN
    if evaluated.has(S.NaN, S.ComplexInfinity, S.Infinity, S.NegativeInfinity, S.ImaginaryUnit):
        raise InvalidAnswer("The formula divides by zero, or takes a root or a logarithm that has no value.")
    return evaluated


def _size(node: Expr) -> tuple[float, float]:
    """Bounds on the degree and on the bits of any constant, checked before SymPy multiplies anything out."""
    if node.is_Rational:
        return 0, log2(max(abs(node.p), node.q))
    if not node.args:
        return (1, 0) if node.is_Symbol else (0, 2)
    if isinstance(node, Over):
        raise InvalidAnswer("A formula cannot hold a sum sign.")
    if isinstance(node, Array):
        raise InvalidAnswer("A formula takes single values, not a list, a vector or a matrix.")
    degrees, lengths = zip(*map(_size, node.args), strict=True)
    degree, bits = sum(degrees) if node.is_Mul else max(degrees), sum(lengths) + node.is_Add * log2(len(lengths))
    if node.is_Pow or isinstance(node, EXPONENTIAL):
        reach = 2 ** min(lengths[-1], 64)
        times = abs(node.exp) if node.is_Pow and node.exp.is_Rational else 1 if degrees[-1] else reach
        degree = max(degrees[0] * float(min(times, 2**64)), degrees[-1]) if node.is_Pow else degrees[0]
        bits = (lengths[0] if node.is_Pow else 2) * reach
    if degree > HIGHEST_DEGREE or bits > MOST_BITS:
        raise InvalidAnswer(f"The formula's powers are too large. Its degree may be {HIGHEST_DEGREE} at most.")
    return degree, bits


def _evaluated(node: Expr) -> Expr:
    if not node.args:
        return node
    arguments = list(map(_evaluated, node.args))
    if isinstance(node, Holds):
        signs, *sides = arguments
        conditions = [_RELATIONS[sign](*sides[place : place + 2]) for place, sign in enumerate(signs.name)]
        return sympy.Piecewise((1, sympy.And(*conditions)), (0, True))
    return {Least: sympy.Min, Greatest: sympy.Max}.get(type(node), node.func)(*arguments)

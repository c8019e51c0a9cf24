"""Cutting a function of `H` at its kinks, jumps and poles, into pieces that are analytic."""

from collections.abc import Iterator
from itertools import pairwise

import sympy
from sympy import Expr

from exercises.maths.functions import BY_NODE, POSITIVE_ONLY, Kink
from exercises.maths.intervals import sign_of
from exercises.solver.formula.bounds import enclose
from exercises.solver.formula.piece import Piece
from exercises.solver.formula.points import LEFT, RIGHT, Point, inside, numerator, points_between, roots_between
from exercises.solver.formula.terms import KINKS, H
from exercises.solver.minimum import not_established


def pieces_of(function: Expr, start: Point = LEFT, end: Point = RIGHT) -> list[Piece]:
    """The function's analytic pieces in order, without the stretches where it is undefined."""
    return list(_split(function, start, end, frozenset()))


def _split(function: Expr, start: Point, end: Point, cleared: frozenset[Expr]) -> Iterator[Piece]:
    """Cuts at the innermost kink or pole first, so that each guard is itself analytic when its zeros are sought."""
    troubles = ((node, _guard(node)) for node in sympy.postorder_traversal(function) if node not in cleared)
    node, guard = next(((node, guard) for node, guard in troubles if guard is not None), (None, None))
    if node is None:
        yield Piece(start, end, function)
        return
    for left, right in pairwise([start, *_zeros(guard, start, end), end]):
        sign = sign_of(enclose(guard, enclose(inside(left, right))))
        if isinstance(node, KINKS):
            yield from _split(function.xreplace({node: _branch(node, sign)}), left, right, cleared)
        elif sign > 0 or (sign < 0 and node.is_Pow and node.exp.is_Integer):
            yield from _split(function, left, right, cleared | {node})


def _guard(node: Expr) -> Expr | None:
    """What must keep its sign for this node to be analytic."""
    if isinstance(node, sympy.Max | sympy.Min):
        return node.args[0] - node.args[1] if node.has(H) else None
    risky = isinstance(node, KINKS + POSITIVE_ONLY) or (node.is_Pow and not (node.exp.is_Integer and node.exp > 0))
    return node.args[0] if risky and node.args[0].has(H) else None


def _branch(node: Expr, sign: int) -> Expr:
    first, *others = node.args
    if not others:
        return sign * first if BY_NODE[type(node)].kink is Kink.CORNER else node.func(sign)
    first_wins = (sign > 0) == isinstance(node, sympy.Max)
    return node.func(first, *others[1:]) if first_wins else node.func(*others)


def _zeros(guard: Expr, start: Point, end: Point) -> list[Point]:
    if (polynomial := numerator(guard)) is not None:
        return roots_between(polynomial, start, end)
    if guard.is_positive or guard.is_negative:
        return []
    zeros = sympy.solveset(guard, H, sympy.Reals)
    if zeros.is_empty or isinstance(zeros, sympy.FiniteSet):
        return points_between(list(zeros), start, end)
    raise not_established(f"no exact solution of {guard} = 0 was found")

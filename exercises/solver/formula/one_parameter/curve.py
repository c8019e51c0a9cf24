"""The whole risk curve, as analytic pieces and the joints between them."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import sympy
from sympy import Expr

from exercises.solver.formula.piece import Piece
from exercises.solver.formula.points import LEFT, RIGHT, Point, numerator
from exercises.solver.formula.splitting import pieces_of
from exercises.solver.formula.terms import H, Term, substitute


class Curve(NamedTuple):
    """The risk as a function of the parameter `H`, without what is undefined or outside the domain."""

    pieces: list[Piece]
    joints: dict[Point, Expr]  # with the risk at each


def risk_curve(terms: list[Term], positive: bool) -> Curve:
    """The risk as a curve. A sweep from left to right swaps only the terms that change at each joint."""
    start = Point.at(sympy.Integer(0)) if positive else LEFT
    shares = [substitute(term.share, {H: H * term.x}) for term in terms]
    if any(share is None for share in shares):
        return Curve([], {})
    split = [pieces_of(share, start) for share in shares]
    # Multiplied out, polynomials add up to one short polynomial. Among other functions they bound better as they are.
    collect = all(p.function.is_polynomial(H) and numerator(p.function) is not None for ps in split for p in ps)
    changes: dict[Point, dict[int, Expr | None]] = defaultdict(dict, {start: {}, RIGHT: {}})
    for row, pieces in enumerate(split):
        for piece in pieces:
            changes[piece.start][row] = piece.function.expand() if collect else piece.function
            changes[piece.end][row] = None

    curve, points = Curve([], {}), sorted(changes)
    current: dict[int, Expr] = {}
    total = sympy.Integer(0)
    for point, following in pairwise(points):
        changing = changes[point]
        total -= sympy.Add(*(current.pop(row) for row in changing if row in current))
        if point != start and len(current) + len(changing) == len(shares):
            values = [substitute(part, {H: point.exact}) for part in (total, *(shares[row] for row in changing))]
            if all(value is not None for value in values):
                curve.joints[point] = sympy.Add(*values)
        arriving = {row: function for row, function in changing.items() if function is not None}
        current |= arriving
        total += sympy.Add(*arriving.values())
        if len(current) == len(shares):
            curve.pieces.append(Piece(point, following, total))
    return curve

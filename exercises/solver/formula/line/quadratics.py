"""Losses made of parabolas and straight pieces, as plain rational coefficients."""

from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

import sympy
from gmpy2 import mpq

from exercises.solver.formula.bounds import DIGITS
from exercises.solver.formula.piece import Piece
from exercises.solver.formula.points import LEFT, RIGHT
from exercises.solver.formula.terms import H, Term, substitute

Parabola = tuple[mpq, mpq, mpq]  # a u² + b u + c


class QuadraticShare(NamedTuple):
    """A continuous function of the prediction u at `x`. Irrational numbers in it are rounded, if not `exact`."""

    x: mpq
    knots: list[mpq]
    parabolas: list[Parabola]
    exact: bool

    def at(self, u: mpq) -> mpq:
        a, b, c = self.parabolas[bisect(self.knots, u)]
        return (a * u + b) * u + c

    def is_convex(self) -> bool:
        joins = zip(self.knots, pairwise(self.parabolas), strict=True)
        turns = [2 * (after[0] - before[0]) * knot + after[1] - before[1] for knot, (before, after) in joins]
        slack = 0 if self.exact else mpq(1, 10 ** (DIGITS // 2))
        return all(turn >= -slack for turn in turns) and all(a >= 0 for a, _, _ in self.parabolas)


def quadratic_share(term: Term, pieces: list[Piece]) -> QuadraticShare | None:
    if not is_continuous(term, pieces) or (pieces[0].start, pieces[-1].end) != (LEFT, RIGHT):
        return None
    if not all(piece.function.is_polynomial(H) and piece.curvature.diff(H).expand() == 0 for piece in pieces):
        return None
    knots = [piece.end.exact for piece in pieces[:-1]]
    rows = [[part.xreplace({H: 0}) for part in (piece.curvature / 2, piece.slope, piece.function)] for piece in pieces]
    exact = all(sympy.S(number).is_Rational for row in (knots, *rows) for number in row)
    parabolas = [(_rational(a), _rational(b), _rational(c)) for a, b, c in rows]
    return QuadraticShare(mpq(term.x), [_rational(knot) for knot in knots], parabolas, exact)


def is_continuous(term: Term, pieces: list[Piece]) -> bool:
    """Whether the pieces join up, with no gap, pole or jump between them."""
    for before, after in pairwise(pieces):
        values: list[sympy.Expr] = [
            substitute(part, {H: before.end.exact}) for part in (before.function, term.share, after.function)
        ]
        if before.end != after.start or any(value is None for value in values):
            return False
        if term.share.has(sympy.sign) and any(sympy.simplify(a - b) != 0 for a, b in pairwise(values)):
            return False
    return True


def _rational(number: sympy.Expr | int) -> mpq:
    number = sympy.S(number)
    near = number if number.is_Rational else sympy.Rational(number.evalf(2 * DIGITS, chop=True))
    return mpq(near.p, near.q)

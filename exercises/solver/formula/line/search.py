"""Which method suits a line under a formula loss."""

from exercises.maths.intervals import precision
from exercises.solver.formula.bounds import DIGITS
from exercises.solver.formula.line.arrangement import minimise_quadratic
from exercises.solver.formula.line.boxes import minimise_by_boxes
from exercises.solver.formula.line.quadratics import quadratic_share
from exercises.solver.formula.line.reductions import minimise_as_lp, minimise_at_two_x
from exercises.solver.formula.line.smooth import Share, minimise_convex
from exercises.solver.formula.splitting import pieces_of
from exercises.solver.formula.terms import H, Term
from exercises.solver.minimum import Minimum, not_established, unbounded


def minimise_line(terms: list[Term]) -> Minimum:
    if len({term.x for term in terms if term.share.has(H)}) < 2:
        raise unbounded("the loss depends on the prediction at fewer than two values of x")
    if as_lp := minimise_as_lp(terms):
        return as_lp
    with precision(DIGITS):
        shares = [Share(term, pieces_of(term.share)) for term in terms]
        if not all(share.pieces for share in shares):
            raise ValueError("The loss is undefined on the data, whatever the prediction.")
        quadratics = [quadratic for share in shares if (quadratic := quadratic_share(share.term, share.pieces))]
        if len(quadratics) == len(shares):
            return minimise_quadratic(quadratics)
        if len({term.x for term in terms}) == 2:
            return minimise_at_two_x(terms)
        if any(share.may_jump() for share in shares):
            raise not_established("a line's loss may have kinks, but no jumps")
        if all(share.is_convex() for share in shares):
            return minimise_convex(shares)
        return minimise_by_boxes(shares)

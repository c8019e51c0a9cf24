"""The global minimum of a risk curve: compare its joints, its stationary points and the limits at its open ends."""

from fractions import Fraction
from typing import NamedTuple

import sympy
from mpmath import iv, mp
from sympy import Expr

from exercises.maths.intervals import Bounds, Real, high, low, middle, precision
from exercises.maths.numbers import Rounded, write_number
from exercises.solver.formula.bounds import DIGITS, enclose, exactly, hidden_digits, reported, value_of
from exercises.solver.formula.one_parameter.curve import Curve, risk_curve
from exercises.solver.formula.one_parameter.ends import check_ends
from exercises.solver.formula.one_parameter.valleys import Valley, valleys
from exercises.solver.formula.piece import Piece
from exercises.solver.formula.points import Point, inside, numerator, roots_between
from exercises.solver.formula.terms import H, Term
from exercises.solver.minimum import Minimum, NoMinimumError, UnsettledError, not_established, open_ended, unbounded

_MOST_DIGITS = 12_000


class Candidate(NamedTuple):
    """A point, or any point of a flat piece, with a function that gives the risk there."""

    source: Point | Valley | Piece
    function: Expr


class Evaluated(NamedTuple):
    candidate: Candidate
    where: Bounds
    risk: Bounds


def minimise_one_parameter(terms: list[Term], name: str, positive: bool) -> Minimum:
    with precision(DIGITS):
        curve = risk_curve(terms, positive)
        if not curve.pieces and not curve.joints:
            raise ValueError(f"The loss is undefined on the data: no {name} in the domain suits every reading.")
        try:
            best = _lowest(_candidates(curve), DIGITS)
        except UnsettledError:
            check_ends(curve.pieces, iv.mpf(-mp.inf), name)  # a plunge is the more useful thing to report
            raise
        check_ends(curve.pieces, best[0].risk if best else None, name)
        digits = DIGITS + max(hidden_digits(one.candidate.function, one.where, one.risk) for one in best)
    if digits > _MOST_DIGITS:
        return _approximate_minimum(best)
    with precision(digits):
        return _minimum(_lowest([one.candidate for one in best], digits), name)


def _candidates(curve: Curve) -> list[Candidate]:
    found = [Candidate(point, risk) for point, risk in curve.joints.items()]
    others = []
    for piece in curve.pieces:
        slope = numerator(piece.slope)
        if _is_flat(piece) if slope is None else slope.is_zero:
            found.append(Candidate(piece, piece.function.xreplace({H: inside(piece.start, piece.end)})))
        elif slope is None:
            others.append(piece)
        else:
            for root in roots_between(slope, piece.start, piece.end):
                function = piece.function.xreplace({H: root.exact}) if root.exact.is_Rational else piece.function
                found.append(Candidate(root, function))
    ceiling: Real = min((high(_evaluate(candidate, DIGITS).risk) for candidate in found), default=mp.inf)
    return found + [Candidate(valley, valley.piece.function) for valley in valleys(others, ceiling)]


def _is_flat(piece: Piece) -> bool:
    return 0 in enclose(piece.slope, enclose(inside(piece.start, piece.end))) and sympy.simplify(piece.slope) == 0


def _evaluate(candidate: Candidate, digits: int) -> Evaluated:
    match candidate.source:
        case Valley() as valley:
            where = valley.bottom(digits)
        case Point(exact=exact):
            where = enclose(exact)
        case Piece(start, end):
            where = enclose(inside(start, end))
    return Evaluated(candidate, where, enclose(candidate.function, where))


def _lowest(candidates: list[Candidate], digits: int) -> list[Evaluated]:
    """The candidates that no other is certainly below, from left to right."""
    evaluated = [_evaluate(candidate, digits) for candidate in candidates]
    ceiling = min((high(one.risk) for one in evaluated), default=0)
    close = [one for one in evaluated if low(one.risk) <= ceiling]
    rational = [one.candidate.function for one in close if one.candidate.function.is_Rational]
    best = [one for one in close if not one.candidate.function.is_Rational or one.candidate.function == min(rational)]
    return sorted(best, key=lambda one: low(one.where))


def _minimum(best: list[Evaluated], name: str) -> Minimum:
    exact = [one.candidate.function for one in best if one.candidate.function.is_Rational]
    risk = value_of(exact[0]) if exact else reported(best[0].risk)
    sources = [one.candidate.source for one in best]
    flats = [source for source in sources if isinstance(source, Piece)]
    if not flats:
        return Minimum(tuple((_place(one),) for one in best), False, risk)
    ends = [end for piece in flats for end in (piece.start, piece.end)]
    if not all(end.is_finite for end in ends):
        raise unbounded(f"the risk stays at its least value however far {name} goes")
    points = [source for source in sources if isinstance(source, Point)]
    for end in ends:
        if end not in points:
            raise open_ended(name, write_number(value_of(end.exact)))
    if len(sources) != 2 * len(flats) + 1 or len(set(ends)) != len(flats) + 1:
        stretch = " to ".join(write_number(value_of(end.exact)) for end in ends[:2])
        raise NoMinimumError(f"The minimisers are not one region: {name} is best from {stretch}, and apart from that.")
    return Minimum(((value_of(ends[0].exact),), (value_of(ends[-1].exact),)), True, risk)


def _place(evaluated: Evaluated) -> Fraction:
    source = evaluated.candidate.source
    return value_of(source.exact) if isinstance(source, Point) else reported(evaluated.where)


def _approximate_minimum(best: list[Evaluated]) -> Minimum:
    """The minimum, rounded, where terms are too small for any affordable precision to show a tie or an exact value."""
    if len(best) > 1 or isinstance(best[0].candidate.source, Piece):
        raise not_established("several minima are too close to tell apart")
    where, risk = (Rounded(0 if 0 in bounds else exactly(middle(bounds))) for bounds in best[0][1:])
    return Minimum(((where,),), False, risk)

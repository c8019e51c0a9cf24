"""Whether the risk sinks, towards the open end of some piece, below every value that it reaches."""

import sympy
from mpmath import iv, mp

from exercises.maths.intervals import Bounds, high, is_finite, low, middle
from exercises.solver.formula.bounds import enclose
from exercises.solver.formula.piece import Piece
from exercises.solver.formula.points import Point, inside
from exercises.solver.formula.terms import H
from exercises.solver.minimum import NoMinimumError, never_reached, not_established

_FAR = mp.mpf("1e12")


def check_ends(pieces: list[Piece], least: Bounds | None, name: str) -> None:
    """Raises if the risk sinks below `least` towards an open end. `least` is None if it has no local minimum."""
    ends = [(piece, end) for piece in pieces if piece.slope != 0 for end in (piece.start, piece.end)]
    if least is None:
        _, end = min(ends, key=lambda pair: high(enclose(pair[0].function, _approach(*pair)[0])))
        raise _falling(end, name)
    for piece, end in ends:
        if _sinks_below(piece, end, least):
            raise _falling(end, name)


def _approach(piece: Piece, end: Point) -> tuple[Bounds, Bounds]:
    """A point of the piece near one end, and the whole stretch from there to the end."""
    sample = middle(enclose(inside(piece.start, piece.end)))
    if not end.is_finite:
        point = mp.sign(end.value) * (abs(sample) + 1) * _FAR
        return iv.mpf(point), iv.mpf(sorted([point, mp.mpf(end.value)]))
    limit = enclose(end.exact)
    point = middle(limit) + (sample - middle(limit)) / _FAR
    return iv.mpf(point), iv.mpf([min(point, low(limit)), max(point, high(limit))])


def _sinks_below(piece: Piece, end: Point, least: Bounds) -> bool:
    point, stretch = _approach(piece, end)
    outwards = 1 if end == piece.end else -1
    if low(enclose(piece.function, stretch)) > high(least) or piece.direction(stretch) == outwards:
        return False
    if high(enclose(piece.function, point)) < low(least):
        return True
    if end.is_finite and is_finite(value := enclose(piece.function, enclose(end.exact))):
        return bool(high(value) < low(least))
    limit = sympy.limit(piece.function, H, end.exact, "-" if outwards > 0 else "+")
    if limit.has(sympy.Limit) or not limit.is_extended_real:
        raise not_established(f"the risk's limit at {end.exact} was not found")
    return bool(limit == -sympy.oo if limit.is_infinite else high(enclose(limit)) < low(least))


def _falling(end: Point, name: str) -> NoMinimumError:
    if end.is_finite:
        return never_reached(name, f"approaches {end.exact}, where it jumps, is undefined or leaves the domain")
    return never_reached(name, "increases" if end.value > 0 else "decreases")

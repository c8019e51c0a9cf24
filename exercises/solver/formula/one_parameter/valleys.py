"""Interval branch and bound, for the pieces whose stationary points cannot be found exactly."""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from mpmath import iv, mp

from exercises.maths.intervals import Bounds, Real, high, is_finite, low, middle
from exercises.maths.roots import rising_root
from exercises.solver.formula.bounds import enclose
from exercises.solver.formula.piece import Piece
from exercises.solver.minimum import UnsettledError, not_established

_MOST_BOXES = 5000
_NARROWEST = mp.mpf("1e-24")  # as a share of the parameter's size
_FURTHEST = mp.mpf("1e500")
_SMALLEST = mp.mpf("1e-60")
_SHARES = (0.4871, 0.5381, 0.4129)  # off centre, so that a cut is unlikely to fall on a stationary point


class Valley(NamedTuple):
    """A stretch of a piece that holds one local minimum."""

    piece: Piece
    start: Real
    end: Real

    def bottom(self, digits: int) -> Bounds:
        def derivatives(point: Real) -> tuple[Real, Real]:
            at = iv.mpf(point)
            return middle(enclose(self.piece.slope, at)), middle(enclose(self.piece.curvature, at))

        tolerance = max(abs(self.start), abs(self.end)) / 10**digits
        root = rising_root(derivatives, self.start, self.end, (self.start + self.end) / 2, tolerance)
        # Where the slope is very gentle, rounding hides its sign for some way around the root.
        while True:
            bottom = iv.mpf([max(root - 2 * tolerance, self.start), min(root + 2 * tolerance, self.end)])
            if high(enclose(self.piece.slope, bottom.a)) < 0 < low(enclose(self.piece.slope, bottom.b)):
                return bottom
            tolerance *= 10 ** (digits // 20)


def valleys(pieces: list[Piece], ceiling: Real) -> list[Valley]:
    """Every local minimum inside the pieces that may be the global one. `ceiling` is a risk known to be reached.

    A stretch is dropped only where bounds show the risk to be too high, monotonic or concave throughout.
    """
    order = count()
    boxes = [(-mp.inf, next(order), Valley(piece, *map(mp.mpf, piece.span()))) for piece in pieces]
    found = []
    while boxes and boxes[0][0] <= ceiling:
        _, number, box = heappop(boxes)
        piece, start, end = box
        whole = iv.mpf([start, end])
        floor = low(enclose(piece.function, whole))
        if floor > ceiling or piece.direction(whole):
            continue
        if high(curvatures := enclose(piece.curvature, whole)) <= 0:
            continue
        finite = is_finite(whole)
        narrow = finite and end - start < _NARROWEST * max(abs(start), abs(end), _SMALLEST)
        if finite and (narrow or low(curvatures) >= 0 or piece.is_convex):
            first, last = (enclose(piece.slope, iv.mpf(point)) for point in (start, end))
            if high(first) < 0 < low(last):
                found.append(box)
                ceiling = min(ceiling, high(enclose(piece.function, box.bottom(20))))
                continue
            if narrow or low(first) >= 0 or high(last) <= 0:
                continue
        if number > _MOST_BOXES * len(pieces) or start > _FURTHEST or end < -_FURTHEST:
            raise _unsettled(box)
        cut, slope = _cut(box)
        height = enclose(piece.function, cut)
        ceiling = min(ceiling, high(height))
        # Measured from the cut, bounds tighten with the square of the width.
        if 0 in slope + curvatures * (whole - cut):
            floor = max(floor, low(height + slope * (whole - cut) + curvatures * (whole - cut) ** 2 / 2))
            for half in (Valley(piece, start, low(cut)), Valley(piece, low(cut), end)):
                heappush(boxes, (floor, next(order), half))
    return found


def _cut(box: Valley) -> tuple[Bounds, Bounds]:
    """A point inside, and the slope there, which is certainly not zero: so no minimum lies between two boxes."""
    for share in _SHARES:
        cut = iv.mpf(_between(box.start, box.end, share))
        if 0 not in (slope := enclose(box.piece.slope, cut)):
            return cut, slope
    raise _unsettled(box)


def _between(start: Real, end: Real, share: float) -> Real:
    """Where to cut a stretch. A long one is cut by order of magnitude."""
    if abs(start) > abs(end):
        return -_between(-end, -start, share)
    if end == mp.inf:
        return share if start < 0 else (start + 2) ** (1 + share)
    if end > 100 * (abs(start) + 1):
        return (abs(start) + 1) ** (1 - share) * end**share
    return start + (end - start) * share


def _unsettled(box: Valley) -> UnsettledError:
    return not_established(f"no bound settles the risk from {mp.nstr(box.start, 6)} to {mp.nstr(box.end, 6)}")

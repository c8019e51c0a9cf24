"""The curve through a sketch's points. `static/spline.js` draws the same one, and a browser test holds them together.

It adds nothing that the points do not show: it turns only at a point, is flat between two of one height, is straight
between two corners and along points in a line, and bends one way where they do. Past its ends it goes straight on.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from exercises.kinds.sketch.points import Point

STEPS = 16  # straight steps from one point to the next


class Piece(NamedTuple):
    start: Point
    end: Point
    leaves: float  # the slope at its start
    arrives: float


def pieces_through(points: Sequence[Point]) -> list[Piece]:
    chords = [(end.y - start.y) / (end.x - start.x) for start, end in pairwise(points)]
    slopes = [_slope_at(place, points, chords) for place in range(len(points))]

    def beside(chord: float, other: float | None) -> float:
        """At a corner or an end: the slope that makes the piece a parabola, short of turning back."""
        slope = chord if other is None else 2 * chord - other
        return slope if slope * chord > 0 else 0

    return [
        Piece(*ends, beside(chord, last) if first is None else first, beside(chord, first) if last is None else last)
        for ends, chord, (first, last) in zip(pairwise(points), chords, pairwise(slopes), strict=True)
    ]


def outline(pieces: Sequence[Piece], left: float, right: float) -> list[tuple[float, float]]:
    """The curve from one side of the axes to the other, in short straight steps."""
    first, last = pieces[0].start, pieces[-1].end
    before = [(left, first.y + pieces[0].leaves * (left - first.x))] if left < first.x else []
    after = [(right, last.y + pieces[-1].arrives * (right - last.x))] if last.x < right else []
    return [*before, *(_along(piece, step / STEPS) for piece in pieces for step in range(STEPS)), last[:2], *after]


def _slope_at(place: int, points: Sequence[Point], chords: Sequence[float]) -> float | None:
    """At a smooth point, by Akima's weights, or with too few neighbours for those, of the parabola through three."""

    def is_smooth(place: int) -> bool:
        return 0 < place < len(chords) and not points[place].is_corner

    if not is_smooth(place):
        return None
    before, after = chords[place - 1], chords[place]
    if before * after <= 0:
        return 0
    weights = points[place + 1].x - points[place].x, points[place].x - points[place - 1].x
    if is_smooth(place - 1) and is_smooth(place + 1):
        least = 1e-9 * abs(before + after)
        weights = abs(chords[place + 1] - after) + least, abs(before - chords[place - 2]) + least
    slope = (weights[0] * before + weights[1] * after) / (weights[0] + weights[1])
    steepest = 3 * min(abs(before), abs(after))  # Fritsch and Carlson's bound, within which nothing overshoots
    return min(max(slope, -steepest), steepest)


def _along(piece: Piece, t: float) -> tuple[float, float]:
    """A Bézier curve whose handles point to where the two tangents meet."""
    start, end, leaves, arrives = piece
    width, rise = end.x - start.x, end.y - start.y
    chord, share = rise / width, 0.5
    if (chord - leaves) * (arrives - chord) > 0:
        share = min(max((arrives - chord) / (arrives - leaves), 0.1), 0.9)
    near, far = 2 / 3 * share * width, 2 / 3 * (1 - share) * width
    a, b, c = 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3
    return (
        start.x + a * near + b * (width - far) + c * width,
        start.y + a * near * leaves + b * (rise - far * arrives) + c * rise,
    )

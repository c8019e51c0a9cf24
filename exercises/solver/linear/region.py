"""All the lowest points of a bowl with creases: the corners of their region, and the ways in which it is endless."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from gmpy2 import mpq

from exercises.solver.linear.elimination import ZERO, Row, combine, inner, moved, null_space, whole, without
from exercises.solver.linear.kinked import Bottom, Bowl
from exercises.solver.named.deadline import Deadline

MOST_CORNERS = 300


class Region(NamedTuple):
    corners: Sequence[Row]
    rays: Sequence[Row]
    lines: Sequence[Row]
    complete: bool = True


def region(bowl: Bowl, found: Bottom, deadline: Deadline) -> Region:
    """A point is lowest exactly when the same shares balance there. Corners and rays are orthogonal to the lines."""
    width = len(found.at)
    lines = null_space([*bowl.bend, *(kink.normal for kink in bowl.kinks)], width)
    start = without(found.at, lines)
    shared = list(zip(bowl.kinks, found.shares, strict=True))
    free = null_space([*bowl.bend, *lines, *(kink.normal for kink, share in shared if 0 < share < 1)], width)
    if not free:
        return Region([start], [], lines)
    # (t, u) stands for the point start + free·u/t, and for a ray if t is 0. A kink's gap must keep to its side.
    limits = sorted(
        [(1 if share else -1) * entry for entry in (kink.gap(start), *(-inner(kink.normal, way) for way in free))]
        for kink, share in shared
    )
    edges = _edges([[mpq(1)] + [ZERO] * len(free), *limits], deadline)
    if edges is None:
        return Region([start], [], lines, complete=False)
    moves = [(t, combine(u, free, width)) for t, *u in edges]
    return Region(
        [moved(start, 1 / t, move) for t, move in moves if t], [whole(move) for t, move in moves if not t], lines
    )


def _edges(limits: Sequence[Row], deadline: Deadline) -> list[Row] | None:
    """The edges of the pointed cone where every limit·v ≥ 0, by double description. None if they grow too many."""
    lines: list[Row] = list(null_space([], len(limits[0])))
    edges: list[tuple[Row, int]] = []  # each with a bit for every limit that it lies on
    for number, limit in enumerate(limits):
        deadline.check()
        bit = 1 << number
        if line := next((line for line in lines if inner(limit, line)), None):
            lines = [_onto(limit, other, line) for other in lines if other is not line]
            edges = [(_onto(limit, edge, line), on | bit) for edge, on in edges]
            edges.append((line if inner(limit, line) > 0 else [-entry for entry in line], bit - 1))
            continue
        slacks = [(edge, on, inner(limit, edge)) for edge, on in edges]
        inside, outside = [each for each in slacks if each[2] > 0], [each for each in slacks if each[2] < 0]
        cut = [
            (_onto(limit, kept, lost), both | bit)
            for (kept, on_kept, _), (lost, on_lost, _) in product(inside, outside)
            if (both := on_kept & on_lost).bit_count() >= len(limit) - len(lines) - 2
            and sum(on & both == both for _, on in edges) == 2  # so the two are neighbours
        ]
        edges = [(edge, on if slack else on | bit) for edge, on, slack in slacks if slack >= 0] + cut
        if len(edges) > MOST_CORNERS:
            return None
    return [edge for edge, _ in edges]


def _onto(limit: Row, vector: Row, along: Row) -> list[mpq]:
    return whole(moved(vector, -inner(limit, vector) / inner(limit, along), along))

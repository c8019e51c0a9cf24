"""Zero-one loss: the fits that pass through the greatest weight of readings."""

from collections import defaultdict
from collections.abc import Iterable

from gmpy2 import mpq

from exercises.solver.minimum import check_size, unbounded
from exercises.solver.named.readings import Line, Reading

MOST_FOR_A_LINE = 1000


def best_slopes(readings: list[Reading], positive: bool) -> list[mpq]:
    hits = _hits(readings)
    if positive:
        hits = {slope: weight for slope, weight in hits.items() if slope > 0}
    if not hits:
        raise unbounded("no positive value hits a reading, so all of them are equally good")
    most = max(hits.values())
    return [slope for slope, weight in hits.items() if weight == most]


def best_lines(readings: list[Reading]) -> list[Line]:
    """The lines that hit the most weight. Each is counted in full from the leftmost point on it."""
    check_size(len(readings), MOST_FOR_A_LINE, "a line under zero-one loss")
    points: dict[tuple[mpq, mpq], mpq] = defaultdict(mpq)
    for x, y, weight in readings:
        points[x, y] += weight
    most = mpq()
    best: list[Line] = []
    for (x, y), own in points.items():
        further = (Reading(u - x, v - y, weight) for (u, v), weight in points.items() if u > x)
        for slope, weight in _hits(further).items():
            if own + weight > most:
                most, best = own + weight, []
            if own + weight == most:
                best.append((y - slope * x, slope))
    return best


def _hits(readings: Iterable[Reading]) -> dict[mpq, mpq]:
    hits: dict[mpq, mpq] = defaultdict(mpq)
    for x, y, weight in readings:
        if x:
            hits[y / x] += weight
    return hits

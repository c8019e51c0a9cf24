"""The polygon of all the lines whose residuals stay within given bands."""

from collections.abc import Iterable
from math import inf

from gmpy2 import mpq

from exercises.solver.named.readings import Line, Reading, Stretch


def corners(readings: list[Reading], bands: Iterable[Stretch], inside: Line, steepest: mpq) -> list[Line]:
    """The polygon's corners, by clipping a box with each band. `inside` is a line that satisfies them all."""
    reach = max(abs(y) + steepest * abs(x) for x, y, _ in readings) + 1
    polygon = [(-reach, -steepest), (reach, -steepest), (reach, steepest), (-reach, steepest)]
    limits = []  # each (a, b, c) asks for a w0 + b w1 + c >= 0
    for (x, y, _), (low, high) in zip(readings, bands, strict=True):
        if low != -inf:
            limits.append((-1, -x, y - low))
        if high != inf:
            limits.append((1, x, high - y))
    # Taking the tightest first keeps the polygon from growing corners that it would only lose again.
    for limit in sorted(limits, key=lambda limit: _slack(limit, inside)):
        polygon = _clip(polygon, limit)
    return polygon


def _slack(limit: tuple[mpq, mpq, mpq], line: Line) -> mpq:
    return limit[0] * line[0] + limit[1] * line[1] + limit[2]


def _clip(polygon: list[Line], limit: tuple[mpq, mpq, mpq]) -> list[Line]:
    slacks = [_slack(limit, corner) for corner in polygon]
    if min(slacks) >= 0:
        return polygon
    kept = []
    for index, (corner, slack) in enumerate(zip(polygon, slacks, strict=True)):
        previous, previous_slack = polygon[index - 1], slacks[index - 1]
        if slack * previous_slack < 0:
            share = slack / (slack - previous_slack)
            kept.append((corner[0] + share * (previous[0] - corner[0]), corner[1] + share * (previous[1] - corner[1])))
        if slack >= 0:
            kept.append(corner)
    return list(dict.fromkeys(kept))

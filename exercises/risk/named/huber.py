"""Huber loss. The slope of its risk is continuous and made of straight pieces, so its roots are rational."""

from math import inf
from operator import itemgetter

from gmpy2 import mpq

from exercises.risk.named.readings import Line, Reading, Stretch, levelled, steepest
from exercises.risk.named.region import corners


def best_slopes(readings: list[Reading], delta: mpq) -> Stretch:
    """Walk up the points where a miss enters or leaves the square part. Between them the risk's slope is a t + b."""
    changes, a, b = [], mpq(), mpq()
    for x, y, weight in readings:
        if x:
            centre, reach = y / x, delta / abs(x)
            curvature = weight * x * x
            changes += [(centre - reach, curvature), (centre + reach, -curvature)]
            b -= curvature * reach
    level = []
    for point, change in sorted(changes, key=itemgetter(0)):
        slope = a * point + b
        if slope > 0:
            break
        if slope == 0:
            level.append(point)
        a, b = a + change, b - change * point
    return (level[0], level[-1]) if level else (-b / a, -b / a)


def best_lines(readings: list[Reading], delta: mpq) -> list[Line]:
    """Newton's method on the slope, giving each slope its best intercept. It lands exactly from an adjacent piece."""
    limit = steepest(readings, 2 * delta)
    low, high, slope = -limit, limit, mpq()
    while True:
        level = levelled(readings, slope)
        intercept = sum(best_slopes(level, delta)) / 2
        pulls = [max(-delta, min(y - intercept, delta)) for _, y, _ in level]
        rise = -sum(weight * x * pull for (x, _, weight), pull in zip(readings, pulls, strict=True))
        if rise == 0:
            break
        low, high = (slope, high) if rise < 0 else (low, slope)
        curvature = _spread([reading for reading, pull in zip(readings, pulls, strict=True) if abs(pull) < delta])
        slope -= rise / curvature if curvature else 0
        if not low < slope < high:
            slope = (low + high) / 2
    # Every best line feels the same pull from each reading.
    bands = [(-inf if pull == -delta else pull, inf if pull == delta else pull) for pull in pulls]
    return corners(readings, bands, (intercept, slope), limit)


def _spread(readings: list[Reading]) -> mpq:
    if not readings:
        return 0
    centre = sum(weight * x for x, _, weight in readings) / sum(weight for _, _, weight in readings)
    return sum(weight * (x - centre) ** 2 for x, _, weight in readings)

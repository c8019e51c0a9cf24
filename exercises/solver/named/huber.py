"""Huber loss. The slope of its risk is continuous and made of straight pieces, so its roots are rational."""

from math import inf
from operator import itemgetter

from gmpy2 import mpq

from exercises.maths.roots import rounded
from exercises.solver.named.deadline import Deadline
from exercises.solver.named.readings import Line, Reading, Stretch, levelled, steepest
from exercises.solver.named.region import corners
from exercises.solver.named.tangents import Tangent, crossing


def best_slopes(readings: list[Reading], delta: mpq) -> Stretch:
    """The best slopes. Between the points where a miss enters or leaves the square part, R'(t) is a t + b."""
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
    """The best lines, by Newton's method on the slope, which lands exactly from an adjacent piece."""
    limit = steepest(readings, 2 * delta)
    grain = delta / max(abs(x) for x, _, _ in readings)  # a smaller turn takes no miss across the square part
    left, right = (_fit(readings, end, delta)[0] for end in (-limit, limit))
    slope, deadline = mpq(), Deadline()
    while True:
        deadline.check()
        tangent, intercept, pulls = _fit(readings, slope, delta)
        if tangent.slope == 0:
            break
        left, right = (tangent, right) if tangent.slope < 0 else (left, tangent)
        curvature = _spread([reading for reading, pull in zip(readings, pulls, strict=True) if abs(pull) < delta])
        slope -= tangent.slope / curvature if curvature else 0
        if not left.at < slope < right.at:
            slope = _cut(left, right, grain)
    # Every best line feels the same pull from each reading.
    bands = [(-inf if pull == -delta else pull, inf if pull == delta else pull) for pull in pulls]
    return corners(readings, bands, (intercept, slope), limit)


def _fit(readings: list[Reading], slope: mpq, delta: mpq) -> tuple[Tangent, mpq, list[mpq]]:
    """The tangent to the least risk at this slope, the intercept that gives it, and each reading's pull."""
    level = levelled(readings, slope)
    intercept = sum(best_slopes(level, delta)) / 2
    pulls = [max(-delta, min(y - intercept, delta)) for _, y, _ in level]
    risk = sum(weight * pull * (y - intercept - pull / 2) for (_, y, weight), pull in zip(level, pulls, strict=True))
    rise = -sum(weight * x * pull for (x, _, weight), pull in zip(readings, pulls, strict=True))
    return Tangent(slope, risk, rise), intercept, pulls


def _cut(left: Tangent, right: Tangent, grain: mpq) -> mpq:
    """Where the tangents cross, which unlike halving is blind to scale. It is rounded, or its digits would double."""
    point = crossing(left, right)
    slack = min(grain, point - left.at, right.at - point)
    return rounded(point, slack / 8) if slack else (left.at + right.at) / 2


def _spread(readings: list[Reading]) -> mpq:
    if not readings:
        return 0
    centre = sum(weight * x for x, _, weight in readings) / sum(weight for _, _, weight in readings)
    return sum(weight * (x - centre) ** 2 for x, _, weight in readings)

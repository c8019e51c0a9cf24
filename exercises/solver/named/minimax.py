"""The largest miss, by cutting with tangents."""

from gmpy2 import mpq, sign

from exercises.solver.named.readings import Line, Reading, Stretch, steepest
from exercises.solver.named.region import corners
from exercises.solver.named.tangents import Tangent, lowest


def best_slopes(readings: list[Reading]) -> Stretch:
    def tangent_at(slope: mpq) -> Tangent:
        x, y, _ = max(movable, key=lambda reading: abs(reading.y - slope * reading.x))
        return Tangent(slope, abs(y - slope * x), -x * sign(y - slope * x))

    movable = [reading for reading in readings if reading.x]
    ratios = [y / x for x, y, _ in movable]
    least = lowest(tangent_at, min(ratios) - 1, max(ratios) + 1).height
    # A reading at x = 0 is missed by the same amount whatever the slope, and may leave the others room to spare.
    miss = max([least, *(abs(y) for x, y, _ in readings if not x)])
    return max(y / x - miss / abs(x) for x, y, _ in movable), min(y / x + miss / abs(x) for x, y, _ in movable)


def best_lines(readings: list[Reading]) -> list[Line]:
    """The middles of the thinnest strips that hold every reading."""

    def tangent_at(slope: mpq) -> Tangent:
        heights = [(y - slope * x, x) for x, y, _ in readings]
        (bottom, bottom_x), (top, top_x) = min(heights), max(heights)
        return Tangent(slope, (top - bottom) / 2, (bottom_x - top_x) / 2)

    limit = steepest(readings)
    slope, miss, _ = lowest(tangent_at, -limit, limit)
    intercept = max(y - slope * x for x, y, _ in readings) - miss
    return corners(readings, [(-miss, miss)] * len(readings), (intercept, slope), limit)

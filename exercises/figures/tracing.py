"""Follows a function from left to right as runs of points, which break where it jumps or has no value."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from statistics import median

from exercises.figures.figure import Point

STEPS, HALVINGS = 120, 10
_HUGE = 10**16

Trace = list[Point]


def traced(function: Callable[[Fraction], Fraction | None], left: Fraction, right: Fraction) -> list[Trace]:
    def height(x: Fraction) -> float | None:
        return None if (y := function(x)) is None or abs(y) > _HUGE else float(y)

    places = [left + (right - left) * step / STEPS for step in range(STEPS + 1)]
    heights = [*map(height, places)]
    rises = [None if a is None or b is None else abs(b - a) for a, b in pairwise(heights)]
    traces: list[Trace] = [[]]
    for step, (x, y) in enumerate(zip(places, heights, strict=True)):
        if step and (rise := rises[step - 1]):
            near = [each for each in rises[max(step - 3, 0) : step + 2] if each is not None]
            if rise > 2 * median(near) and (sides := _jump(height, places[step - 1], x)):
                traces[-1].append(sides[0])
                traces.append([sides[1]])
        if y is None:
            traces.append([])
        else:
            traces[-1].append(_point(float(x), y))
    if not (traces := [trace for trace in traces if trace[1:]]):
        raise ValueError("This has no value between the ends.")
    return traces


def _jump(height: Callable[[Fraction], float | None], left: Fraction, right: Fraction) -> list[Point]:
    """The two sides of a jump between these places, if there is one. A mere steep rise shrinks as it is halved."""
    ends = [(x, height(x) or 0) for x in (left, right)]
    rise = abs(ends[1][1] - ends[0][1])
    for _ in range(HALVINGS):
        if (y := height(middle := (ends[0][0] + ends[1][0]) / 2)) is None:
            break
        ends[abs(y - ends[0][1]) > abs(y - ends[1][1])] = middle, y
    return [_point(float(x), y) for x, y in ends] if abs(ends[1][1] - ends[0][1]) > rise / 2 else []


def clipped(trace: Trace, low: float, high: float) -> Iterator[Trace]:
    """The pieces that lie between two heights."""
    piece: Trace = []
    for (x0, y0), (x1, y1) in pairwise(trace):
        if max(y0, y1) < low or min(y0, y1) > high:
            continue
        heights = [min(max(y, low), high) for y in (y0, y1)]
        start, end = (
            _point(x if y == y_shown else x0 + (x1 - x0) * (y_shown - y0) / (y1 - y0), y_shown)
            for x, y, y_shown in zip((x0, x1), (y0, y1), heights, strict=True)
        )
        if piece and piece[-1] != start:
            yield piece
            piece = []
        piece += [end] if piece else [start, end]
    if piece:
        yield piece


def _point(x: float, y: float) -> Point:
    return [x, float(f"{y:.9g}")]

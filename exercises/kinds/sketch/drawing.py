"""A graph as a figure, in words, and as the points with which a student could trace it."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

import numpy as np

from exercises.figures import Figure, curve
from exercises.kinds.sketch.graph import SAMPLES, Graph, share_of, value_at
from exercises.kinds.sketch.points import Axes, Point, decimal
from exercises.kinds.sketch.properties import is_convex

TRACING_STEPS = 10


def empty_axes(axes: Axes) -> Figure:
    (left, right), (bottom, top) = (map(decimal, ends) for ends in (axes["across"], axes["up"]))
    ranges = f"{axes['x_label']} from {left} to {right}, and {axes['y_label']} from {bottom} to {top}"
    marked = f" Marked places: {', '.join(map(decimal, axes['marked']))}." if axes["marked"] else ""
    return {
        "description": f"Axes with {ranges}.{marked}",
        "x_label": axes["x_label"],
        "y_label": axes["y_label"],
        "window": [axes["across"], axes["up"]],
        "pins": [{"label": decimal(x).replace("-", "−"), "x": x} for x in axes["marked"]],
    }


def figure_of(graph: Graph, axes: Axes, description: str, points: Sequence[Point] = ()) -> Figure:
    figure = empty_axes(axes)
    lines = ([(value_at(axes["across"], x), value_at(axes["up"], y)) for x, y in line] for line in _in_view(graph))
    return {
        **figure,
        "description": f"{description} {figure['description']}",
        "curves": [curve("", line) for line in lines],
        "points": [point[:2] for point in points if not point.is_corner],
        "rings": [point[:2] for point in points if point.is_corner],
    }


def described(graph: Graph, axes: Axes) -> str:
    def near(ends: Sequence[float], share: float) -> str:
        """To a hundredth of the axis, or a little better."""
        return decimal(round(value_at(ends, share), 2 - math.floor(math.log10((ends[1] - ends[0]) / 2))))

    across, up = partial(near, axes["across"]), partial(near, axes["up"])
    lowest = (f"at {across(a)}" if a == b else f"from {across(a)} to {across(b)}" for a, b in graph.lowest)
    places = ", ".join(across(x) for x, _ in graph.corners)
    corners = f"{'corners' if len(graph.corners) > 1 else 'a corner'} at {places}" if places else "no corner"
    heights = (f" At {decimal(x)} it is {up(graph.height(share_of(axes['across'], x)))}." for x in axes["marked"])
    return (
        f"It is {'convex' if is_convex(graph) else 'not convex'}, with {corners}."
        f" Its least height is about {up(graph.ys.min())}, {' and '.join(lowest)}.{''.join(heights)}"
    )


def traced(graph: Graph, axes: Axes) -> list[Point]:
    """Its corners, turns, marked places and ends, and enough points between them."""
    corners = [x for x, _ in graph.corners]
    ends = [line[side][0] for line in _in_view(graph) for side in (0, -1)]
    places: list[float] = []
    for x in [
        *corners,
        *(run.end for run in graph.runs),
        *(share_of(axes["across"], x) for x in axes["marked"]),
        *ends,
    ]:
        if -1e-6 <= graph.height(x) <= 1 + 1e-6 and all(abs(x - other) > 1.5 / SAMPLES for other in places):
            places.append(x)
    for start, end in pairwise(sorted(places)):
        if graph.bow(start, end) > 0.001:
            places += np.linspace(start, end, round((end - start) * TRACING_STEPS) + 1)[1:-1].tolist()
    return [
        Point(value_at(axes["across"], x), value_at(axes["up"], graph.height(x)), x in corners) for x in sorted(places)
    ]


def _in_view(graph: Graph) -> Iterator[list[tuple[float, float]]]:
    """The stretches that lie between the bottom and the top of the axes."""
    points = [*zip(graph.xs.tolist(), graph.ys.tolist(), strict=True)]
    crossings = [
        (a + (b - a) * (edge - low) / (high - low), edge)
        for (a, low), (b, high) in pairwise(points)
        for edge in (0.0, 1.0)
        if (low - edge) * (high - edge) < 0
    ]
    for is_seen, line in groupby(sorted(points + crossings), lambda point: 0 <= point[1] <= 1):
        if is_seen:
            yield list(line)

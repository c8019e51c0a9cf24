"""What a figure holds, and the kinds that questions share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NotRequired, SupportsFloat, TypedDict

Point = Sequence[float]


class Curve(TypedDict):
    label: str  # empty to leave it out of the legend
    points: list[Point]


class Mark(TypedDict):
    """A vertical line that picks out one place on the horizontal axis."""

    label: str
    x: float


class Note(TypedDict):
    """A word or letter beside a point."""

    text: str
    at: Point


class Figure(TypedDict):
    """A still figure as plain data. In its text, `$h$` marks a symbol: that is plain Unicode, not LaTeX."""

    description: str
    title: NotRequired[str]
    x_label: str
    y_label: NotRequired[str]  # without one the figure is a number line
    points: NotRequired[list[Point]]
    rings: NotRequired[list[Point]]  # hollow points: a second class, or a point that is new
    columns: NotRequired[list[Sequence[float]]]  # left, right and height
    regions: NotRequired[list[list[Point]]]  # shaded
    curves: NotRequired[list[Curve]]
    bars: NotRequired[list[Sequence[Point]]]
    marks: NotRequired[list[Mark]]  # named in the legend
    pins: NotRequired[list[Mark]]  # each with a letter at its top
    notes: NotRequired[list[Note]]
    covers: NotRequired[list[Point]]  # not drawn, but the axes reach them
    window: NotRequired[list[Sequence[float]]]  # the two ends of each axis, where they are fixed
    image: NotRequired[str]  # the name of an uploaded file, which is shown in place of a drawing


def drawing_of(figure: Figure) -> list[object]:
    """Equal for two figures that show the same, whatever their words."""
    lines = [each["points"] for each in figure.get("curves", [])]
    uprights = [each["x"] for each in figure.get("marks", []) + figure.get("pins", [])]
    return [lines, uprights, *map(figure.get, ("image", "points", "rings", "columns", "regions", "bars"))]


def curve(label: str, points: Iterable[tuple[SupportsFloat, SupportsFloat]]) -> Curve:
    return {"label": label, "points": [[float(x), float(y)] for x, y in points]}


def scatter(x: Sequence[SupportsFloat], y: Sequence[SupportsFloat], x_label: str, y_label: str) -> Figure:
    points: list[Point] = [[float(a), float(b)] for a, b in zip(x, y, strict=True)]
    listed = ", ".join(f"({a:g}, {b:g})" for a, b in sorted(map(tuple, points)))
    return {
        "description": f"A scatter plot of {y_label} against {x_label}, with points at {listed}.",
        "x_label": x_label,
        "y_label": y_label,
        "points": points,
    }


def dot_plot(values: Sequence[SupportsFloat], label: str) -> Figure:
    """Readings on a number line, with equal ones stacked."""
    readings = [float(value) for value in values]
    listed = ", ".join(f"{reading:g}" for reading in readings)
    return {
        "description": f"A number line of {label}, with a dot at each of {listed}.",
        "x_label": label,
        "points": [[value, level] for value, count in Counter(readings).items() for level in range(count)],
    }

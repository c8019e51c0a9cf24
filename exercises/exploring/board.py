"""The picture in which readings are moved: every reading, and every fit, in a window that can be held still."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, SupportsFloat

from exercises.exploring.pictures import label, span
from exercises.figures import Figure, curve
from exercises.figures.axis import Axis
from exercises.figures.figure import Point
from exercises.solver import Problem
from exercises.solver.minimum import Parameters

Window = list[Sequence[float]]  # the two ends of each axis


class Board(NamedTuple):
    """A constant is a level line, with the readings in their order along it."""

    problem: Problem
    points: list[Point]
    window: Window
    x_label: str
    y_label: str

    @classmethod
    def of(cls, problem: Problem, headings: Mapping[str, str], held: Window | None = None) -> "Board":
        y, count = [float(value) for value in problem.y], len(problem.y)
        x = [float(value) for value in (range(1, count + 1) if problem.model == "constant" else problem.feature)]
        origin = [0.0] * (problem.model == "origin")
        window = list(held or [ends_round(x + origin), ends_round(y + origin)])
        if problem.model == "constant":
            window[0] = 0, count + 1
        points: list[Point] = list(zip(x, y, strict=True))
        if held and not all(is_inside(point, window) for point in points):
            return cls.of(problem, headings)
        return cls(problem, points, window, headings.get("x", "reading number"), headings["y"])

    def figure(self, fits: Mapping[str, Parameters]) -> Figure:
        problem = self.problem
        along = "" if problem.model == "constant" else f", {self.x_label} {span(problem.feature)}"
        lines = "".join(f" A line marks {label(problem, fit)} ({name})." for name, fit in fits.items())
        return {
            "description": f"A plot of {len(self.points)} readings: {self.y_label} {span(problem.y)}{along}.{lines}",
            "x_label": self.x_label,
            "y_label": self.y_label,
            "window": self.window,
            "points": self.points,
            "curves": [curve(name, self.line(fit)) for name, fit in fits.items()],
        }

    def line(self, fit: Sequence[SupportsFloat]) -> list[tuple[float, float]]:
        """The two ends of as much of a fit as is in the window, or none."""
        values = [float(value) for value in fit]
        height, slope = {"constant": [*values, 0], "origin": [0, *values]}.get(self.problem.model, values)
        (left, right), (low, high) = self.window
        if slope:
            enters, leaves = sorted([(low - height) / slope, (high - height) / slope])
            left, right = max(left, enters), min(right, leaves)
        is_seen = left < right and (slope or low <= height <= high)
        return [(x, min(max(height + slope * x, low), high)) for x in (left, right) if is_seen]


def ends_round(values: Sequence[float]) -> tuple[float, float]:
    """Round ends for an axis, which leave room round the values."""
    low, high = min(values), max(values)
    margin = max((high - low) / 12, 1e-7 * max(abs(low), abs(high))) if low < high else max(abs(low) / 10, 1)
    ticks = Axis.spanning([low - margin, high + margin], 0, 1).ticks
    return float(f"{ticks[0]:.12g}"), float(f"{ticks[-1]:.12g}")


def is_inside(point: Point, window: Window) -> bool:
    return all(low <= value <= high for value, (low, high) in zip(point, window, strict=True))

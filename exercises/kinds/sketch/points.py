"""A sketch as text: the points that it passes through, as in `(0, 4), (2, 1) corner, (5, 3)`.

`static/points.js` reads the same texts.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, TypedDict

from exercises.checker.wording import code

MOST_POINTS, LONGEST_SKETCH = 30, 2000
FORMAT = "Give points such as `(0, 4), (2, 1) corner, (5, 3)`, in decimals or fractions."
_NUMBER = r"\s*([-+]?(?:\d{1,12}(?:\.\d{0,20})?|\.\d{1,20}))(?:\s*/\s*([1-9]\d{0,11}))?\s*"
_POINT = re.compile(rf"\({_NUMBER}[,;]{_NUMBER}\)\s*(corner|kink|smooth)?[\s,;]*", re.ASCII | re.IGNORECASE)


class Axes(TypedDict):
    x_label: str
    y_label: str
    across: list[float]  # the two ends
    up: list[float]
    marked: list[float]  # places at which the height is judged


class Point(NamedTuple):
    x: float
    y: float
    is_corner: bool = False

    @property
    def place(self) -> str:
        return f"({decimal(self.x)}, {decimal(self.y)})"


def points_in(text: str, axes: Axes) -> list[Point]:
    """From left to right. Raises `ValueError` with a message for the student."""
    if len(text) > LONGEST_SKETCH:
        raise ValueError(f"A sketch may have {LONGEST_SKETCH} characters at most.")
    rest, points = text.replace("−", "-").strip(), []
    while rest:
        if not (found := _POINT.match(rest)):
            raise ValueError(f"{code(rest[:20])} is not a point. {FORMAT}")
        x, y = (float(found[top]) / float(found[top + 1] or 1) for top in (1, 3))
        points.append(Point(x, y, (found[5] or "smooth").lower() != "smooth"))
        rest = rest[found.end() :]
    if not 2 <= len(points) <= MOST_POINTS:
        raise ValueError(f"A sketch needs from 2 to {MOST_POINTS} points. This has {len(points)}.")
    (left, right), (bottom, top) = axes["across"], axes["up"]
    if off := [point for point in points if not (left <= point.x <= right and bottom <= point.y <= top)]:
        raise ValueError(f"The point {off[0].place} is off the axes.")
    for before, after in pairwise(points := sorted(points)):
        if after.x - before.x < (right - left) / 10_000:
            raise ValueError(f"A graph has one height at each place, but {before.place} and {after.place} give two.")
    return points


def as_text(points: Iterable[Point]) -> str:
    return ", ".join(point.place + " corner" * point.is_corner for point in points)


def decimal(number: float) -> str:
    return f"{float(f'{number:.12g}'):z.12f}".rstrip("0").rstrip(".")

"""A curve as the eye meets it: on axes that both run from 0 to 1. It comes from a sketch or from a formula."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from exercises.checker.budget import Budget, uncharged
from exercises.checker.evaluation import function_of
from exercises.kinds.sketch.points import Axes, Point, decimal, points_in
from exercises.kinds.sketch.spline import outline, pieces_through

SAMPLES, EFFORT_FOR_A_KEY = 120, 1_000_000
EXACT, _HUGE = 1e-9, 10**100
Heights = NDArray[np.float64]
T = TypeVar("T", float, Heights)


class Corner(NamedTuple):
    x: float
    turn: float  # in degrees, upwards


class Run(NamedTuple):
    """A longest stretch that falls, is flat or rises."""

    start: float
    end: float
    sign: int


@dataclass(frozen=True)
class Graph:
    xs: Heights
    ys: Heights
    corners: Sequence[Corner]
    joints: Sequence[float] = ()  # of a sketch: its points' places, and the two sides

    @classmethod
    def through(cls, points: Sequence[Point], axes: Axes) -> Self:
        across, up, pieces = axes["across"], axes["up"], pieces_through(points)
        xs, ys = np.array(outline(pieces, *across)).T
        scale = (across[1] - across[0]) / (up[1] - up[0])
        corners = [
            Corner(share_of(across, after.start.x), _turn(before.arrives * scale, after.leaves * scale))
            for before, after in pairwise(pieces)
            if after.start.is_corner
        ]
        joints = sorted({0, *(share_of(across, point.x) for point in points), 1})
        return cls(share_of(across, xs), share_of(up, ys), corners, joints)

    @classmethod
    def of(cls, function: Callable[[Fraction], Fraction | None], axes: Axes) -> Self:
        """Raises `ValueError` unless the function is continuous between the sides."""
        left, right = (Fraction(decimal(end)) for end in axes["across"])

        def height(x: Fraction) -> float:
            value = function(x)
            if value is None and x in (left, right):  # as a logarithm has none at 0
                value = function(x + (left + right - 2 * x) / (10 * SAMPLES))
            if value is None or abs(value.numerator) > _HUGE * value.denominator:
                raise ValueError(f"The curve has no value at {decimal(float(x))}.")
            return share_of(axes["up"], float(value))

        heights = {step / SAMPLES: height(x) for step, x in enumerate(_places(left, right))}
        corners = _corners_among(np.array([*heights.values()]))
        for share in (Fraction(x).limit_denominator(10**5) for x, _ in corners):
            heights[float(share)] = height(left + share * (right - left))
        xs, ys = np.array(sorted(heights.items())).T
        return cls(xs, ys, corners)

    def height(self, x: float) -> float:
        return float(np.interp(x, self.xs, self.ys))

    def between(self, start: float, end: float) -> tuple[Heights, Heights]:
        xs = np.array([start, *self.xs[(start < self.xs) & (self.xs < end)], end])
        return xs, np.interp(xs, self.xs, self.ys)

    def spread(self, start: float, end: float) -> float:
        return float(np.ptp(self.between(start, end)[1]))

    def bow(self, start: float, end: float) -> float:
        """How far it strays from its chord."""
        xs, ys = self.between(start, end)
        slope = (ys[-1] - ys[0]) / (end - start)
        return float(np.abs(ys - ys[0] - slope * (xs - start)).max() / math.hypot(1, slope))

    @cached_property
    def bulge(self) -> float:
        """How far it is from convex: the most by which it stands above the chords of its lower hull."""
        hull: list[tuple[float, float]] = []
        for x, y in zip(self.xs.tolist(), self.ys.tolist(), strict=True):
            while len(hull) > 1 and _slope(*hull[-2:]) >= _slope(hull[-1], (x, y)):
                hull.pop()
            hull.append((x, y))
        xs, ys = np.array(hull).T
        slopes = (np.diff(ys) / np.diff(xs))[np.searchsorted(xs[1:], self.xs)]
        return float(((self.ys - np.interp(self.xs, xs, ys)) / np.hypot(1, slopes)).max())

    @cached_property
    def runs(self) -> list[Run]:
        rises = np.diff(self.ys)
        signs = np.where(np.abs(rises) > EXACT * np.diff(self.xs), np.sign(rises), 0).astype(int).tolist()
        # One step that is level lies astride a turn, unless a sketch's points say so.
        for step in range(1, len(signs) - 1):
            if not signs[step] and signs[step - 1] and signs[step + 1]:
                signs[step] = signs[step - 1]
        groups = ((sign, [*steps]) for sign, steps in groupby(range(len(signs)), signs.__getitem__))
        return [Run(float(self.xs[steps[0]]), float(self.xs[steps[-1] + 1]), sign) for sign, steps in groups]

    @cached_property
    def lowest(self) -> list[tuple[float, float]]:
        """The stretches on which it is lowest. A single place is both ends of one."""
        padded = [Run(0, 0, -1), *self.runs, Run(1, 1, 1)]
        turns = [(a.end, a.end) for a, b in pairwise(padded) if a.sign < 0 < b.sign]
        flats = [(run.start, run.end) for run in self.runs if not run.sign]
        return sorted(each for each in turns + flats if self.height(each[0]) < self.ys.min() + 0.001)


@lru_cache(maxsize=256)
def graph_of_key(formula: str, symbol: str, left: float, right: float, bottom: float, top: float) -> Graph:
    with uncharged():
        return Graph.of(function_of(formula, symbol, Budget(EFFORT_FOR_A_KEY)), _bare_axes(left, right, bottom, top))


@lru_cache(maxsize=16)
def graph_of_sketch(text: str, *ends: float) -> Graph:
    """A sketch meets the key and every named mistake."""
    return Graph.through(points_in(text, axes := _bare_axes(*ends)), axes)


def _bare_axes(*ends: float) -> Axes:
    return {"x_label": "", "y_label": "", "across": [*ends[:2]], "up": [*ends[2:]], "marked": []}


def share_of(ends: Sequence[float], value: T) -> T:
    return (value - ends[0]) / (ends[1] - ends[0])


def value_at(ends: Sequence[float], share: float) -> float:
    """The reverse of `share_of`, to as many digits as tell a ten-thousandth of the axis."""
    width = ends[1] - ends[0]
    return min(max(round(ends[0] + share * width, 4 - math.floor(math.log10(width))), ends[0]), ends[1])


@lru_cache(maxsize=64)
def _places(left: Fraction, right: Fraction) -> list[Fraction]:
    return [left + (right - left) * step / SAMPLES for step in range(SAMPLES + 1)]


def _slope(start: tuple[float, float], end: tuple[float, float]) -> float:
    return (end[1] - start[1]) / (end[0] - start[0])


def _turn(before: float, after: float) -> float:
    return math.degrees(math.atan(after) - math.atan(before))


def _corners_among(ys: Heights) -> list[Corner]:
    """A corner bends the two samples round it far more than the two beyond them."""
    slopes = np.diff(ys) * SAMPLES
    steep = np.abs(slopes)
    if np.any(steep[1:-1] > 6 + 5 * np.maximum(steep[:-2], steep[2:])):
        raise ValueError("The curve jumps, and a sketch is drawn in one stroke.")
    bends, found = np.diff(slopes, prepend=slopes[0]), []
    for k in range(2, SAMPLES - 2):
        near, far = bends[k] - bends[k - 1], bends[k + 1] - bends[k + 2]
        turn = _turn(slopes[k - 1], slopes[k - 1] + near + far)
        if abs(turn) > 0.5 and abs(near + far) > 1.5 * abs(bends[k - 1] - bends[k + 2]):
            found.append((abs(near + far), Corner(float(k + np.clip(far / (near + far), 0, 1)) / SAMPLES, turn)))
    corners: list[Corner] = []
    for _, corner in sorted(found, reverse=True):
        if all(abs(corner.x - other.x) > 2.5 / SAMPLES for other in corners):
            corners.append(corner)
    return sorted(corners)

"""A loss against the miss, and the lines that draw a risk: its curve, or its contours."""

from itertools import groupby

import numpy as np

from exercises.exploring.floats import Floats
from exercises.exploring.surface import Surface
from exercises.figures import Figure, curve
from exercises.figures.figure import Point

_SAMPLES, _LEVELS = 80, 8


def loss_figure(surface: Surface, fit: Floats | None) -> Figure:
    """The loss of the middle reading, over misses as large as most of a fit's."""
    middle = np.argsort(surface.y)[len(surface.y) // 2]
    x, y = surface.x[middle], surface.y[middle]
    misses = np.abs(surface.y - (y if fit is None else fit @ surface.design))
    reach = float(f"{2 * np.quantile(misses, 0.75) or misses.max() or 1:.1g}")
    e = reach * np.sort([*(np.arange(-_SAMPLES, _SAMPLES + 1, 2) / _SAMPLES), -1e-3, 1e-3])
    losses, elsewhere = surface.loss(x, y, y - e)[0], surface.loss(x + 1, y + reach, y + reach - e)[0]
    where = "" if np.allclose(losses, elsewhere, equal_nan=True) else f", where y = {y:g}"
    if where and surface.problem.x and not np.allclose(losses, surface.loss(x + 1, y, y - e)[0], equal_nan=True):
        where += f" and x = {x:g}"
    left, hit, right = ("no value" if np.isnan(loss) else f"{loss:.4g}" for loss in losses[[0, len(e) // 2, -1]])
    values = f"Misses of {-reach:g}, 0 and {reach:g} give {left}, {hit} and {right}."
    return {
        "description": f"The loss against the miss{where}. {values}",
        "x_label": f"the miss $e$ = $y$ − $h${where}",
        "y_label": "loss",
        "curves": [curve("", [(a, b) for a, b in run]) for run in runs(e, losses)],
        "covers": [(-reach, 0), (reach, 0)],
    }


def runs(x: Floats, y: Floats) -> list[list[Point]]:
    """A curve's points, in runs that break where it has no value."""
    points = zip(x.tolist(), y.tolist(), strict=True)
    return [list(run) for has_value, run in groupby(points, lambda point: point[1] == point[1]) if has_value]


def contours(grid: Floats, heights: Floats) -> list[list[Point]]:
    """Short level lines, one across each triangle of a grid that a level crosses. They are closest near the bottom."""
    if np.isnan(heights).all():
        return []
    places = np.dstack([grid, heights])
    a, b, c, d = places[:-1, :-1], places[1:, :-1], places[:-1, 1:], places[1:, 1:]
    # Cut each cell along the diagonal that is the more level, which is the one that follows a valley.
    along_ad = (np.abs(a - d)[..., 2:] < np.abs(b - c)[..., 2:])[..., None]
    halves = [
        np.where(along_ad, np.stack(one, 2), np.stack(other, 2))
        for one, other in [((a, b, d), (a, b, c)), ((a, c, d), (b, c, d))]
    ]
    starts = np.concatenate(halves).reshape(-1, 3, 3)
    starts = starts[~np.isnan(starts).any(axis=(1, 2))]
    ends = np.roll(starts, 1, axis=1)
    lines = []
    for level in np.unique(np.nanquantile(heights, (np.arange(1, _LEVELS + 1) / (_LEVELS + 1)) ** 2)):
        is_crossed = (starts[..., 2] <= level) != (ends[..., 2] <= level)
        start, end = starts[is_crossed], ends[is_crossed]
        crossings = start + (end - start) * ((level - start[:, 2:]) / (end - start)[:, 2:])
        lines += crossings[:, :2].reshape(-1, 2, 2).tolist()
    return lines

"""Gradient descent on a risk: its steps, and a map of where they go."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from exercises.exploring.board import Board, Window, ends_round, is_inside
from exercises.exploring.curves import contours, runs
from exercises.exploring.floats import Floats
from exercises.exploring.surface import Surface, floats
from exercises.exploring.wording import brief
from exercises.figures import Figure, curve
from exercises.figures.figure import Point
from exercises.solver import Minimum

STEPS = 60
_RUNAWAY = 1e100
_CURVE, _GRID = 121, 33  # samples along an axis


class Step(NamedTuple):
    values: list[str]  # the parameters, and then the risk
    line: list[tuple[float, float]]  # the fit among the readings


class Descent(NamedTuple):
    size: str
    names: tuple[str, ...]
    steps: list[Step]
    path: list[Point]  # on the map, as far as the steps stay in it
    outcome: str
    figures: list[Figure]


def descend(
    surface: Surface, board: Board, start: Sequence[Fraction], size: Fraction | None, goal: Minimum | None
) -> Descent:
    """Takes steps of `size` times the gradient. With no size, it takes the round one that ends lowest."""
    first = floats(start)
    if np.isnan(surface.risk(first)):
        raise ValueError("The risk has no value at this start. Start somewhere else.")
    sizes = _round_sizes(surface, first, goal) if size is None else floats([size])
    paths = [np.tile(first, (len(sizes), 1))]
    with np.errstate(all="ignore"):
        for _ in range(STEPS):
            paths.append(paths[-1] - sizes[:, None] * surface.gradient(paths[-1]))
    chosen = _steadiest(np.nan_to_num(surface.risk(np.array(paths[-2:])), nan=np.inf).max(axis=0), surface.risk(first))
    fits = np.array(paths)[:, chosen]
    whole = np.column_stack([fits, surface.risk(fits)])
    rows = np.array(
        [whole[0], *takewhile(lambda row: np.abs(row[:-1]).max() < _RUNAWAY and row[-1] == row[-1], whole[1:])]
    )
    steps = [Step([brief(Fraction(value), 5) for value in row], board.line(row[:-1])) for row in rows]
    outcome, names = _outcome(rows, goal), surface.problem.parameter_names
    last = board.figure({})
    last["curves"] = [curve("", steps[-1].line)]
    last["description"] += " A line marks the fit that descent has reached."
    chart = _map(surface, rows, goal)
    chart["description"] += f" {outcome}"
    return Descent(brief(Fraction(sizes[chosen]), 6), names, steps, chart["points"], outcome, [last, chart])


def _round_sizes(surface: Surface, start: Floats, goal: Minimum | None) -> Floats:
    """Sizes about the one whose first step is as long as the way to the goal."""
    way = np.abs(start - floats(goal.best[0])).max() if goal else 1
    slope = np.nan_to_num(np.abs(surface.gradient(start)).max())
    power = int(np.clip(np.log10(way) - np.log10(slope), -90, 90)) if way and slope else 0
    return floats(float(f"{factor}e{each}") for each in range(power - 4, power + 1) for factor in (1, 2, 5))


def _steadiest(last_risks: Floats, first_risk: Floats) -> int:
    """The smallest size that does about as well as any, which is the easiest to watch."""
    least = last_risks.min()
    return int(np.argmax(last_risks <= least + max(first_risk - least, 0) * 1e-4))


def _outcome(rows: Floats, goal: Minimum | None) -> str:
    first, last = rows[0, -1], rows[-1, -1]
    if len(rows) <= STEPS:
        return f"Step {len(rows)} goes where the risk is too large or has no value. Try a smaller step size."
    if (rows[1] == rows[0]).all():
        return "The slope is 0 at the start, so descent does not move."
    ends = " to ".join(brief(Fraction(risk), 5) for risk in (first, last))
    if last > first:
        return f"In {STEPS} steps the risk rises from {ends}. Try a smaller step size."
    return f"In {STEPS} steps the risk goes from {ends}." + (f" The least is {brief(goal.risk, 5)}." if goal else "")


def _map(surface: Surface, rows: Floats, goal: Minimum | None) -> Figure:
    """The risk's curve, or for a line its contours, round the start and the goal. A path that runs away leaves it."""
    fits, names = rows[:, :-1], surface.problem.parameter_names
    anchors = np.array([fits[0], floats(goal.best[0]) if goal else fits[min(len(fits), 5) - 1]])
    reach = np.maximum(np.ptp(anchors, axis=0), np.abs(fits[:2] - fits[0]).max(axis=0))
    near = np.array(list(takewhile(lambda fit: (np.abs(fit - anchors[1]) <= 3 * reach).all(), fits)) or fits[:1])
    beyond = anchors[1] + (anchors[1] - anchors[0]) / 2
    window: Window = [ends_round(values) for values in np.vstack([anchors, near, beyond]).T.tolist()]
    if len(names) == 2:
        grid = np.dstack(np.meshgrid(*(np.linspace(low, high, _GRID) for low, high in window)))
        lines, places, rings = contours(grid, surface.risk(grid)), fits, anchors[1:]
    else:
        across = np.linspace(window[0][0], window[0][1], _CURVE)
        risks, places, rings = (
            surface.risk(across[:, None]),
            rows,
            np.array([[anchors[1, 0], float(goal.risk) if goal else 0]]),
        )
        seen = [*rows[: len(near), 1], rings[0, 1]]
        usual = np.nanquantile(risks, 0.7) if not np.isnan(risks).all() else seen[0]  # a pole would dwarf the rest
        window.append(low_high := ends_round([*seen, usual]))
        lines = runs(across, np.where((low_high[0] <= risks) & (risks <= low_high[1]), risks, np.nan))
    path: list[Point] = list(takewhile(lambda place: is_inside(place, window), places.tolist()))
    return {
        "description": f"The path of descent over the risk, against {' and '.join(names)}.",
        "x_label": names[0],
        "y_label": names[1] if names[1:] else "risk",
        "window": window,
        "bars": list(lines),
        "curves": [{"label": "", "points": path}],
        "points": path,
        "rings": rings.tolist() if goal else [],
    }

"""The properties that a sketch must share with the true curve, and how near a finger must come.

Each is a function of the two graphs that gives feedback if it fails. None says where anything belongs.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from exercises.kinds.sketch.graph import EXACT, Corner, Graph

# As shares of an axis. On a phone each is about ten pixels.
ACROSS, UP = 0.04, 0.05
WOBBLE = 0.035  # that a stretch may have, and still be flat, straight or convex
VISIBLE = 0.01
ROUNDED = "You drew no corner, but this graph is not smooth everywhere."


def _lowest(mine: Graph, true: Graph) -> str:
    least = mine.ys.min()

    def reaches(start: float, end: float) -> bool:
        return bool(mine.between(max(start - ACROSS, 0), min(end + ACROSS, 1))[1].min() <= least + WOBBLE)

    # Where the true curve is within a hair of its least height, as along a tail, no eye could tell.
    places = (x for x in mine.xs[mine.ys <= least + EXACT] if true.height(x) > true.ys.min() + VISIBLE / 20)
    if not all(any(_is_near(x, min(max(x, a), b)) for a, b in true.lowest) for x in places):
        return "You made the curve lowest at a place where it is not."
    if not all(reaches(a, b) and (a == b or _is_level(mine, a, b)) for a, b in true.lowest):
        return "You found only some of the places where the curve is lowest."
    return ""


def _least(mine: Graph, true: Graph) -> str:
    return "" if abs(mine.ys.min() - true.ys.min()) <= UP + EXACT else "You put the lowest point at the wrong height."


def _corners(mine: Graph, true: Graph) -> str:
    spare, is_missing = list(mine.corners), False
    for corner in true.corners:
        # Which way a slight corner turns is more than a finger can show.
        alike = (each for each in spare if abs(corner.turn) < 15 or each.turn * corner.turn > 0)
        if found := next((each for each in alike if _is_near(each.x, corner.x)), None):
            spare.remove(found)
        else:
            is_missing |= ACROSS < corner.x < 1 - ACROSS and 0 <= true.height(corner.x) <= 1
    if any(_stands_out(mine, each) and not any(_is_near(each.x, x) for x, _ in true.corners) for each in spare):
        return "You put a corner where the graph has none."
    if is_missing:
        return "You left out a corner." if mine.corners else ROUNDED
    return ""


def _straight(mine: Graph, true: Graph) -> str:
    pieces = (ends for ends in pairwise([0, *(x for x, _ in true.corners), 1]) if true.bow(*ends) < VISIBLE / 10)
    if any(mine.bow(*ends) > WOBBLE for ends in _well_inside(pieces)):
        return "You bent a stretch that is straight."
    return ""


def _flat(mine: Graph, true: Graph) -> str:
    if any(true.spread(*ends) > VISIBLE for ends in _well_inside(run[:2] for run in mine.runs if not run.sign)):
        return "You made the curve flat where it is not."
    if not all(_is_level(mine, start, end) for start, end, sign in true.runs if not sign):
        return "You missed a flat stretch, or where one ends."
    return ""


def _direction(mine: Graph, true: Graph) -> str:
    for run in true.runs:
        for ends in _well_inside([run[:2]]):
            onwards = run.sign * mine.between(*ends)[1]
            if (np.maximum.accumulate(onwards) - onwards).max() > VISIBLE:
                return f"You made the curve {'rise where it falls' if run.sign < 0 else 'fall where it rises'}."
    return _flat(mine, true)


def _shape(mine: Graph, true: Graph) -> str:
    is_alike = _moves(true, VISIBLE) in (_moves(mine, VISIBLE), _moves(mine, WOBBLE))
    return "" if is_alike else "You drew the wrong pattern of falls and rises."


def _convex(mine: Graph, true: Graph) -> str:
    if is_convex(true):
        return "You drew a curve that is not convex: it stands above one of its chords." if mine.bulge > WOBBLE else ""
    return "" if mine.bulge > VISIBLE else "You drew a convex curve: it never stands above a chord."


def wrong_height(mine: Graph, true: Graph, x: float) -> bool:
    """On a steep stretch, a slip sideways counts for as much as one upwards."""
    near = mine.between(max(x - ACROSS / 2, 0), min(x + ACROSS / 2, 1))[1]
    return abs(mine.height(x) - true.height(x)) > UP + EXACT and not near.min() <= true.height(x) <= near.max()


def is_convex(true: Graph) -> bool:
    return true.bulge < VISIBLE / 100


def _moves(graph: Graph, least: float) -> list[int]:
    return [sign for sign, _ in groupby(sign for *ends, sign in graph.runs if graph.spread(*ends) > least)]


def _is_near(x: float, other: float) -> bool:
    return abs(x - other) <= ACROSS + EXACT


def _well_inside(stretches: Iterable[Sequence[float]]) -> list[tuple[float, float]]:
    return [(start + ACROSS, end - ACROSS) for start, end in stretches if end - start > 2 * ACROSS + EXACT]


def _is_level(mine: Graph, start: float, end: float) -> bool:
    """Whether the sketch is flat from a point near the start to one near the end."""
    starts, ends = ([x for x in mine.joints if _is_near(x, side)] for side in (start, end))
    return any(a < b and mine.spread(a, b) <= min(WOBBLE, (b - a) / 6) for a in starts for b in ends)


def _stands_out(mine: Graph, corner: Corner) -> bool:
    """A point that is called a corner, but lies nearly in line with its neighbours, does no harm."""
    place = mine.joints.index(corner.x)
    is_far = mine.bow(mine.joints[place - 1], mine.joints[place + 1]) > WOBBLE
    return abs(corner.turn) > (10 if is_far else 40)


class Property(NamedTuple):
    fault: Callable[[Graph, Graph], str]
    in_words: str


PROPERTIES = {
    "lowest": Property(_lowest, "where it is lowest"),
    "least": Property(_least, "its least height"),
    "corners": Property(_corners, "its corners, or that it has none"),
    "straight": Property(_straight, "its straight pieces"),
    "flat": Property(_flat, "its flat stretches, or that it has none"),
    "direction": Property(_direction, "where it falls, is flat and rises"),
    "shape": Property(_shape, "the order of its falls and rises"),
    "convex": Property(_convex, "whether it is convex"),
}

"""The average absolute loss of a constant, and its slope, which counts the readings on each side."""

from fractions import Fraction
from itertools import pairwise

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, moving
from exercises.live.parts import cursor, in_rows, stated, upright
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import Problem, minimise

Y, END = [2, 4, 4, 8, 11, 13], 14
PROBLEM = Problem("constant", "absolute", Y)


def below(h: Number) -> int:
    return sum(y < h for y in Y)


def above(h: Number) -> int:
    return sum(y > h for y in Y)


def slope(h: Number) -> Fraction:
    """The slope of the risk, away from the readings."""
    return Fraction(below(h) - above(h), len(Y))


def make() -> LiveFigure:
    h = Control("Constant, $h$", 0, END, Fraction(1, 4), start=3)
    across, corners, least = Scale("", range(0, END + 1, 2)), [0, *sorted(set(Y)), END], minimise(PROBLEM)
    (low,), (high,) = least.best

    up = Scale("Average absolute loss", range(2, 9, 2))
    shapes: list[Shape] = [Line("absolute", [(at, PROBLEM.risk(at)) for at in corners])]
    shapes += [Line("absolute thick", [(low, least.risk), (high, least.risk)])]
    shapes += [Dot("absolute", (at, PROBLEM.risk(at)), 3) for at in set(Y)]
    shapes += [Label("absolute", ((low + high) / 2, least.risk), "all equally good", (0, 18))]
    curve = Panel(across, up, 96, [*shapes, *cursor(h, moving(PROBLEM.risk, h), up)])

    up, treads = Scale("Its slope", [-1, 0, 1]), [(a, b, slope(Fraction(a + b, 2))) for a, b in pairwise(corners)]
    shapes = [upright("model faint", h.value, up), *(Line("absolute", [(a, at), (b, at)]) for a, b, at in treads)]
    shapes += [Dot("absolute hollow", (end, at), 3) for *ends, at in treads for end in ends if end in Y]
    shapes += [Dot("model", (h.value, moving(slope, h)), moving(lambda at: 4.5 * (at not in Y), h))]
    steps = Panel(Scale("Constant, $h$", across.ticks), up, 84, [*shapes, Grip([h], (h.value, -1), (h.value, 1))])

    return LiveFigure(
        "The slope is a head count",
        "The slope changes only when the counts do.",
        "Drag the constant past each reading in turn.",
        f"The top panel has the readings {listing(Y)}, and bars show how far the constant misses them. The middle "
        "panel plots the average absolute loss: straight pieces, with a corner at each reading. It is lowest, at "
        f"{stated(least.risk)}, all the way from {stated(low)} to {stated(high)}. The bottom panel plots its slope, "
        f"a staircase whose steps are at heights {listing(at for *_, at in treads)}. At a reading it has no value.",
        [h],
        [in_rows(Y, h.value, across, dragged=h), curve, steps],
        [
            readout("Constant", "h", Fraction, h),
            readout("Average loss", r"R_\text{abs}", PROBLEM.risk, h),
            readout("Slope", r"R_\text{abs}'", lambda at: "undefined" if at in Y else listing([slope(at)]), h),
            readout("Below", "h", below, h, places=0),
            readout("Above", "h", above, h, places=0),
        ],
        [[0], [END], [(low + high) / 2]],
    )

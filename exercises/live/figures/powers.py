"""The best constant under |e|^p, from the median through the mean to the midrange.

The control is 1 - 1/p, which puts p = 2 in the middle and gives infinity a place at the end.
"""

from fractions import Fraction
from functools import cache

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, evenly, moving
from exercises.live.parts import changing_curve, handle, in_rows, stated, upright
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import Problem, mean, median, midrange, minimise

Y = [1, 2, 4, 5, 18]
CENTRES = [("median", "absolute", median(Y)), ("mean", "squared", mean(Y)), ("midrange", "other", midrange(Y))]
BESIDE = {"median": ((12, -7), "start"), "mean": ((-10, -7), "end"), "midrange": ((13, 13), "start")}


def power(setting: Fraction) -> Fraction | str:
    return 1 / (1 - setting) if setting < 1 else "∞"


@cache
def problem(setting: Fraction) -> Problem:
    return Problem("constant", "lp", Y, p=Fraction(power(setting))) if setting < 1 else Problem("constant", "max", Y)


@cache
def best(setting: Fraction) -> Fraction:
    return minimise(problem(setting)).best[0][0]


def typical_miss(h: Number, setting: Fraction) -> Fraction:
    """The p-th root of the risk, which has the same lowest point and stays in the readings' units."""
    risk = problem(setting).risk(h)
    return Fraction(float(risk) ** float(1 - setting)) if 0 < setting < 1 else risk


def make() -> LiveFigure:
    p = Control("Power, $p$", 0, 1, Fraction(1, 40), start=Fraction(3, 4), snap=Fraction(1, 2))
    across, h = Scale("", range(0, 21, 2)), moving(best, p)

    def least(setting: Fraction) -> Fraction:
        return typical_miss(best(setting), setting)

    up = Scale("Typical miss: the $p$th root of the average loss", range(0, 21, 10))
    curve = changing_curve("model", typical_miss, evenly(0, 20, Fraction(1, 2)), p)
    valley = Panel(across, up, 90, [upright("model faint", h, up), curve, Dot("model", (h, moving(least, p)))])

    up = Scale("Power, $p$", [0, Fraction(1, 2), Fraction(3, 4), 1], ["1", "2", "4", "∞"])
    shapes: list[Shape] = [Line("model", [(best(at), at) for at in p.stops]), upright("model faint", h, up)]
    shapes += [handle((h, p.value)), Grip([p], (h, p.value))]
    for (name, style, centre), setting in zip(CENTRES, [0, 0.5, 1], strict=True):
        at = centre, setting
        shapes += [Dot(style, at, 4), Label(style, at, f"{name}, {stated(centre)}", *BESIDE[name])]
    route = Panel(Scale("Constant, $h$", across.ticks), up, 120, shapes)

    return LiveFigure(
        "From median to midrange",
        "The upright line is the best constant.",
        "Change the power, or drag the ring along its track.",
        f"The top panel has the readings {listing(Y)}, each with a bar to the best constant for the chosen power. The "
        "middle panel plots the typical miss against the constant, and is lowest at that best constant. The bottom "
        f"panel tracks the best constant as the power grows. It is the median, {stated(median(Y))}, for a power of 1, "
        f"the mean, {stated(mean(Y))}, for 2, and {stated(best(Fraction(3, 4)))} for 4. It approaches the midrange, "
        f"{stated(midrange(Y))}, as the power grows without limit.",
        [p],
        [in_rows(Y, h, across), valley, route],
        [
            readout("Power", "p", power, p),
            readout("Best", "h^*", best, p),
            readout("Typical miss", "", least, p),
        ],
        [[0], [Fraction(1, 2)], [1]],
    )

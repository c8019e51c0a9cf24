"""A boundary between two classes, above each example's margin and the three losses of a margin."""

from fractions import Fraction
from functools import cache, partial
from math import exp, log1p
from operator import mul
from statistics import fmean

from exercises.families.shared.writing import Number
from exercises.figures.moving import Control, evenly, moving
from exercises.live.parts import decimals, handle, pairs
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import mean

# No example lies on a boundary that the sliders can reach.
ACROSS = [1, 2, 4, 5, 7, 1, 2, 3, 5, 6]
UP = decimals("5.6 4.6 5.1 3.6 3.1 3.1 1.1 2.6 0.6 1.4")
SIGNS = [1] * 5 + [-1] * 5
START = Fraction(9, 2), Fraction(-3, 8)
WIDTH = 8


@cache
def clearances(height: Number, slope: Number) -> list[Fraction]:
    """Each example's margin at a scale of 1."""
    return [sign * (x2 - height - slope * x1) for x1, x2, sign in zip(ACROSS, UP, SIGNS, strict=True)]


def mistakes(height: Number, slope: Number) -> int:
    return sum(margin < 0 for margin in clearances(height, slope))


def hinge_risk(height: Number, slope: Number, scale: Number) -> Fraction:
    return mean(max(1 - scale * margin, Fraction(0)) for margin in clearances(height, slope))


def logistic_risk(height: Number, slope: Number, scale: Number) -> Fraction:
    return Fraction(fmean(log1p(exp(-float(scale) * float(margin))) for margin in clearances(height, slope)))


def make() -> LiveFigure:
    height = Control("Height, $a$", 1, 6, Fraction(1, 2), start=START[0])
    slope = Control("Slope, $b$", Fraction(-3, 4), Fraction(1, 2), Fraction(1, 8), start=START[1])
    scale = Control("Scale, $k$", Fraction(1, 2), 4, Fraction(1, 2), start=1)
    return LiveFigure(
        "A boundary and its margins",
        "Filled dots are class 1, and mistakes are circled. The dashed lines are where the score is 1 and −1.",
        "Drag the boundary by its two handles. Then leave it alone, and change only the scale.",
        f"The upper panel has examples of class 1 at {pairs(ACROSS[:5], UP[:5])}, and of the other class at "
        f"{pairs(ACROSS[5:], UP[5:])}. A straight boundary can part them, and the score is the scale times the height "
        "above it. The lower panel marks each example's margin under the curves of three losses. 0–1 loss drops from "
        "1 to 0 at a margin of 0. Hinge loss falls in a straight line, and is 0 from a margin of 1. Logistic loss "
        "falls smoothly, and never reaches 0. A larger scale moves every margin away from 0, but not the boundary.",
        [height, slope, scale],
        [_plane(height, slope, scale), _margins(height, slope, scale)],
        [
            readout("Height", "a", Fraction, height, places=1),
            readout("Slope", "b", Fraction, slope, places=3),
            readout("Scale", "k", Fraction, scale, places=1),
            readout("Mistakes", "", mistakes, height, slope, places=0),
            readout("Hinge", "", hinge_risk, height, slope, scale),
            readout("Logistic", "", logistic_risk, height, slope, scale, places=3),
        ],
        [[2, Fraction(1, 4), 1], [*START, 1], [*START, 4]],
    )


def _style(sign: int) -> str:
    return "data" if sign > 0 else "data hollow"


def _plane(height: Control, slope: Control, scale: Control) -> Panel:
    def ring(example: int, *line: Number) -> int:
        return 8 * (clearances(*line)[example] < 0)

    reach = moving(lambda k: 1 / k, scale)
    left, far, right = ((x, height.value + slope.value * x) for x in (0, 4, WIDTH))
    shapes: list[Shape] = [Line("model dashed", [(x, y + reach * side) for x, y in (left, right)]) for side in (1, -1)]
    shapes.append(Line("model", [left, right]))
    for example, (x1, x2, sign) in enumerate(zip(ACROSS, UP, SIGNS, strict=True)):
        place = x1, x2
        shapes += [Dot("miss ring", place, moving(partial(ring, example), height, slope)), Dot(_style(sign), place)]
    shapes += [handle(left), handle(far), Grip([height], left), Grip([slope], far)]
    return Panel(Scale("Feature $x$₁", range(WIDTH + 1)), Scale("Feature $x$₂", range(0, 7, 2)), 170, shapes)


def _margins(height: Control, slope: Control, scale: Control) -> Panel:
    lift, tilt = moving(mul, height, scale), moving(mul, slope, scale)
    shapes: list[Shape] = [
        Line("other", [(-2, 1), (0, 1), (0, 0), (6, 0)]),
        Line("absolute", [(-2, 3), (1, 0), (6, 0)]),
        Line("squared", [(margin, log1p(exp(-margin))) for margin in evenly(-2, 6, Fraction(1, 4))]),
        Label("other", (-1.6, 1), "0–1", (0, 15)),
        Label("absolute", (-1, 2), "hinge", (8, -4), "start"),
        Label("squared", (1, 0.3), "logistic", (4, -8), "start"),
    ]
    for x1, x2, sign in zip(ACROSS, UP, SIGNS, strict=True):
        shapes.append(Dot(_style(sign), ((scale.value * x2 + lift * -1 + tilt * -x1) * sign, 0), 4))
    return Panel(Scale("Margin, $yz$", range(-2, 7)), Scale("Loss, and each example's margin", range(4)), 105, shapes)

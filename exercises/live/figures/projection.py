"""The readings as one point above the plane of the columns, and the same fit as a line among three dots."""

from fractions import Fraction
from math import cos, radians, sin, sqrt

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, Moving, Value
from exercises.live.parts import handle, on_bars, pairs, stated
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import Problem, dot, minimise, variance

U, Y = [-1, 0, 2], [4, 0, 6]
PROBLEM = Problem("line", "squared", Y, U)
TILT = radians(32)  # how steeply we look down on the plane
TURN = radians(-14)
ACROSS, UP, HEIGHT = (-2, 11), (-4, 3), 199  # a unit is as long across as up


def seen(w0: Value, w1: Value, above: float = 0) -> tuple[Moving, Moving]:
    """Where the point Xw is drawn, or one that lies so far above it. Lengths and angles are those of real space."""
    w0, w1, root_n = Moving.of(w0), Moving.of(w1), sqrt(len(U))
    along, aside = w0 * root_n + w1 * (sum(U) / root_n), w1 * (root_n * sqrt(variance(U)))
    depth = along * sin(TURN) + aside * cos(TURN)
    return along * cos(TURN) + aside * -sin(TURN), depth * sin(TILT) + (above * cos(TILT) - 1)


def make() -> LiveFigure:
    least = minimise(PROBLEM)
    best_w0, best_w1 = least.best[0]
    best = best_w0, best_w1
    w0 = Control("Weight of the ones, $w_0$", 0, 5, Fraction(1, 4), start=Fraction(9, 2), snap=best_w0)
    w1 = Control("Weight of $u$, $w_1$", -1, 2, Fraction(1, 4), start=Fraction(-1, 4), snap=best_w1)

    left, right = ((u, w0.value + w1.value * u) for u in (-2, 3))
    shapes = [Line("model", [left, right]), *on_bars(U, Y, lambda u: w0.value + w1.value * u)]
    dots = Panel(Scale("Feature, $u$", range(-2, 4)), Scale("The same fit, as a line", range(-2, 9, 2)), 100, shapes)

    return LiveFigure(
        "The nearest point of a plane",
        "Each point of the plane, seen at a slant, is one line’s three predictions. The bar to it is their residuals.",
        "Drag the ring over the plane until the loss is least, and watch the two dot products.",
        f"The lower panel has three readings at {pairs(U, Y)}, and a line with a bar to each. The upper panel shows "
        f"the readings as one point in space, ({listing(Y)}), above the plane that the ones and ({listing(U)}) "
        "span. The line’s predictions are a point of that plane, and one bar joins the two points. The bar is shortest "
        f"where it stands at right angles to the plane, at the weights {stated(best_w0)} and {stated(best_w1)}. There "
        f"the average loss is {stated(least.risk)}, and the residuals have a dot product of 0 with both columns.",
        [w0, w1],
        [_space(w0, w1, best, sqrt(len(Y) * least.risk)), dots],
        [
            readout("Intercept", "w_0", Fraction, w0),
            readout("Slope", "w_1", Fraction, w1),
            readout("Average loss", r"\|e\|^2 / n", PROBLEM.risk, w0, w1),
            readout("With the ones", r"\mathbf{1} \cdot e", lambda *w: dot(PROBLEM.residuals(*w)), w0, w1),
            readout("With the feature", r"u \cdot e", lambda *w: dot(U, PROBLEM.residuals(*w)), w0, w1),
        ],
        [[w0.start, w1.start], [1, 0], [2, 2], best],
    )


def _space(w0: Control, w1: Control, best: tuple[Number, Number], distance: float) -> Panel:
    origin, here, foot, readings = seen(0, 0), seen(w0.value, w1.value), seen(*best), seen(*best, distance)
    corners = [(w0.low, w1.low), (w0.high, w1.low), (w0.high, w1.high), (w0.low, w1.high), (w0.low, w1.low)]
    side = 0.45
    beside = best[0] - side / sqrt(len(U)), best[1]
    shapes: list[Shape] = [
        *(Line("grid", [seen(k, w1.low), seen(k, w1.high)]) for k in w0.stops[::4]),
        *(Line("grid", [seen(w0.low, k), seen(w0.high, k)]) for k in w1.stops[::4]),
        Line("model contour", [seen(*corner) for corner in corners]),
        Line("absolute", [seen(1, 0), origin, seen(0, 1)]),
        Line("data dashed", [foot, readings]),
        Line("data faint", [seen(*beside), seen(*beside, side), seen(*best, side)]),
        Line("miss", [here, readings]),
        *(Dot("absolute", end, 3) for end in (seen(1, 0), seen(0, 1))),
        Dot("data", foot, 3),
        Dot("data", readings),
        handle(here),
        Grip([w0, w1], here),
        Label("data", origin, "0", (-9, 4)),
        Label("absolute", seen(1, 0), "ones", (0, 16)),
        Label("absolute", seen(0, 1), "$u$", (-10, 0)),
        Label("data", readings, "$y$"),
        Label("model", here, "$Xw$", (0, 21)),
    ]
    return Panel(Scale("", ACROSS, ["", ""]), Scale("The readings, over the span", UP, ["", ""]), HEIGHT, shapes)

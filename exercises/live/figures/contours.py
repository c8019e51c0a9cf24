"""A line with a slope and an intercept, above the contours of its risk."""

from fractions import Fraction
from math import cos, sin, sqrt, tau

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, evenly
from exercises.live.parts import decimals, handle, on_bars, pairs, stated
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import Problem, dot, mean, minimise, variance

X, Y = [1, 2, 3, 4, 5], decimals("2.2 4.5 4.7 4.3 6.3")
PROBLEM = Problem("line", "squared", Y, X)
LEVELS = [1, 4, 9, 16, 25]
CORNERS = 96


def contour(level: Number) -> list[tuple[float, float]]:
    """The lines of one risk, which exceeds the least by (the lift at the mean of x)² plus (σx times the turn)²."""
    least = minimise(PROBLEM)
    (w0, w1), radius = least.best[0], sqrt(level - least.risk)
    angles = [tau * corner / CORNERS for corner in range(CORNERS + 1)]
    changes = [(radius * cos(angle), radius * sin(angle) / sqrt(variance(X))) for angle in angles]
    return [(w0 + lift - turn * mean(X), w1 + turn) for lift, turn in changes]


def make() -> LiveFigure:
    least = minimise(PROBLEM)
    best_w0, best_w1 = best = least.best[0]
    w0 = Control("Intercept, $w_0$", -2, 6, Fraction(1, 4), start=Fraction(1, 2), snap=best_w0)
    w1 = Control("Slope, $w_1$", Fraction(-1, 2), 2, Fraction(1, 10), start=Fraction(1, 2), snap=best_w1)

    left, right, far = ((x, w0.value + w1.value * x) for x in (0, 6, 5.5))
    shapes: list[Shape] = [Line("model", [left, right]), *on_bars(X, Y, lambda x: w0.value + w1.value * x)]
    shapes += [handle(left), handle(far), Grip([w0], left), Grip([w1], far)]
    readings = Panel(Scale("Input, $x$", range(7)), Scale("Readings, $y$, and the line", range(-2, 11, 2)), 144, shapes)

    here, rings = (w0.value, w1.value), {level: contour(level) for level in LEVELS}
    shapes = [Line("squared contour", ring) for ring in rings.values()]
    shapes += [Label("squared", _above(ring, 3), str(level), (0, 4)) for level, ring in rings.items()]
    shapes += [handle(here), Dot("squared", (best_w0, best_w1), 4), Grip([w0, w1], here)]
    up = Scale("Slope, $w$₁, and contours of the average loss", evenly(w1.low, w1.high, Fraction(1, 2)))
    bowl = Panel(Scale("Intercept, $w$₀", range(-2, 7)), up, 170, shapes)

    return LiveFigure(
        "A line is a point on a map",
        "Lines on one contour have the same average loss, and the best line is at the centre.",
        "Drag the line by its rings, or drag its point across the map.",
        f"The upper panel has readings at {pairs(X, Y)}, and a line with a bar to each. The lower panel is a map of "
        "all lines, with the intercept across and the slope upwards. Contours join the lines whose average squared "
        f"loss is {listing(LEVELS)}. They are nested ellipses that lean from upper left to lower right, since a "
        f"smaller slope makes up for a larger intercept. At their centre is the best line, with intercept "
        f"{stated(best_w0)}, slope {stated(best_w1)} and an average loss of {stated(least.risk)}. Both balances are "
        "0 there.",
        [w0, w1],
        [readings, bowl],
        [
            readout("Intercept", "w_0", Fraction, w0),
            readout("Slope", "w_1", Fraction, w1, places=1),
            readout("Average loss", "R", PROBLEM.risk, w0, w1),
            readout("Plain", r"\sum e_i", lambda *line: dot(PROBLEM.residuals(*line)), w0, w1),
            readout("Weighted", r"\sum x_i e_i", lambda *line: dot(X, PROBLEM.residuals(*line)), w0, w1),
        ],
        [[w0.start, w1.start], [-1, Fraction(9, 5)], [5, Fraction(-1, 5)], best],
    )


def _above(ring: list[tuple[float, float]], w0: Number) -> tuple[float, float]:
    """Where a contour's label goes: on its upper side, at about this intercept."""
    return min(ring[: CORNERS // 4] + ring[-CORNERS // 4 :], key=lambda point: abs(point[0] - w0))

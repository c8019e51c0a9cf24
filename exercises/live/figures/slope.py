"""A line through the origin, above the loss curve that it traces."""

from fractions import Fraction

from exercises.figures.moving import Control, evenly, moving
from exercises.live.parts import cursor, decimals, handle, lowest, on_bars, pairs, stated
from exercises.live.shapes import Grip, Line, LiveFigure, Panel, Scale, readout
from exercises.solver import Problem, dot, minimise

HALF = Fraction(1, 2)
X = evenly(HALF, 6, HALF)
# The best slope is one of the slider's stops and hits nothing, while the slope 1 hits four readings.
Y = decimals("1.5 1 2.6 3.4 2.5 4.7 3.5 5.9 4.5 5.8 7.7 8.5")
PROBLEM = Problem("origin", "squared", Y, X)


def make() -> LiveFigure:
    least = minimise(PROBLEM)
    (best,), steepest = least.best[0], Fraction(5, 2)
    w = Control("Slope, $w$", 0, steepest, Fraction(1, 100), start=Fraction(7, 10), snap=best)
    ends = (0, 0), (7, w.value * 7)
    readings = Panel(
        Scale("Input, $x$", range(8)),
        Scale("Readings, $y$, and the line", range(0, 11, 2)),
        170,
        [
            Line("model", ends),
            *on_bars(X, Y, lambda x: w.value * x),
            handle((moving(_ring_at, w), moving(lambda at: at * _ring_at(at), w))),
            Grip([w], *ends),
        ],
    )
    up, curve = Scale("Average squared loss", range(0, 25, 8)), [(at, PROBLEM.risk(at)) for at in w.stops[::5]]
    risk = Panel(
        Scale("Slope, $w$", evenly(0, steepest, HALF)),
        up,
        125,
        [
            Line("squared faint", curve),
            Line("squared", curve, up_to=w.value),
            *cursor(w, moving(PROBLEM.risk, w), up),
            *lowest("squared", (best, least.risk), f"lowest at {stated(best)}"),
        ],
    )
    return LiveFigure(
        "A line and its average loss",
        "Each bar is one residual.",
        "Drag the line, or the ring on the curve, until the balance reads 0.",
        f"The upper panel has a line that turns about the origin, among {len(X)} readings at {pairs(X, Y)}. Upright "
        "bars show how far it misses them. The lower panel gives each slope its average squared loss: a parabola, "
        f"which falls from {stated(PROBLEM.risk(0))} at a slope of 0 to its lowest point, {stated(least.risk)}, at "
        f"{stated(best)}. It rises again to {stated(PROBLEM.risk(steepest))} at {stated(steepest)}. The balance is "
        "positive while the line is too shallow, 0 at the lowest point, and negative beyond it.",
        [w],
        [readings, risk],
        [
            readout("Slope", "w", Fraction, w),
            readout("Average loss", "R(w)", PROBLEM.risk, w, places=3),
            readout("Balance", r"\sum x_i e_i", lambda at: dot(X, PROBLEM.residuals(at)), w),
        ],
        [[0], [steepest], [best]],
    )


def _ring_at(w: Fraction) -> float:
    """Where the ring sits: near the end of the line, where it leaves the panel by the side or the top."""
    return min(6.6, 9.4 / max(float(w), 1))

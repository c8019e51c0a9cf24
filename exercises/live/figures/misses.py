"""Several small misses against one large one, under two losses."""

from fractions import Fraction
from functools import partial

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, moving
from exercises.live.parts import cursor, handle, on_bars, stated
from exercises.live.shapes import HALF, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import Problem

STEADY, START, END = [2, -2, 2, -2], 6, 10
DAYS = range(1, len(STEADY) + 1)


def steady(loss: str) -> Fraction:
    return Problem("constant", loss, STEADY).risk(0)


def erratic(loss: str, miss: Number) -> Fraction:
    return Problem("constant", loss, [0, 0, miss, 0]).risk(0)


def make() -> LiveFigure:
    miss = Control("Bo’s one miss", 0, END, Fraction(1, 10), start=START)
    days = Scale("", [Fraction(1, 2), *DAYS, Fraction(9, 2)], ["", "Mon", "Tue", "Wed", "Thu", ""])

    def residuals(name: str, *shapes: Shape) -> Panel:
        up = Scale(f"{name}’s residuals", [-3, 0, 5, END], ["", "0", "5", str(END)])
        return Panel(days, up, 120, [Line("model", [(days.ticks[0], 0), (days.ticks[-1], 0)]), *shapes], HALF)

    def curve(loss: str, ticks: range) -> Panel:
        up = Scale(f"Average {loss} loss", ticks)
        shapes = [
            Line("data dashed", [(0, steady(loss)), (END, steady(loss))]),
            Label("data", (0, steady(loss)), "Ann", (4, -6), "start"),
            Line(loss, [(at, erratic(loss, at)) for at in miss.stops[::2]]),
            Label(loss, (END, erratic(loss, END)), "Bo", (-12, -2), "end"),
            *cursor(miss, moving(partial(erratic, loss), miss), up),
        ]
        return Panel(Scale("Bo’s one miss", range(0, END + 1, 2)), up, 110, shapes, HALF)

    def winner(loss: str, at: Number) -> str:
        return "A tie" if erratic(loss, at) == steady(loss) else "Bo" if erratic(loss, at) < steady(loss) else "Ann"

    ties = {loss: next(at for at in miss.stops if winner(loss, at) == "A tie") for loss in ("squared", "absolute")}
    far = 3, miss.value
    return LiveFigure(
        "Many small misses, or one large one",
        "The lower average loss wins.",
        "Drag Bo’s one miss, and find where the two losses disagree.",
        f"The top panels show the residuals. Ann’s are {listing(STEADY)}. Bo’s are 0 but for one, which starts "
        f"at {START}. The bottom panels plot Bo’s average loss against that miss, with a level line for Ann’s. "
        f"Under squared loss, Bo’s curve bends upwards and passes Ann’s {stated(steady('squared'))} at a miss of "
        f"{stated(ties['squared'])}. Under absolute loss it is straight, and passes Ann’s "
        f"{stated(steady('absolute'))} only at {stated(ties['absolute'])}.",
        [miss],
        [
            residuals("Ann", *on_bars(DAYS, STEADY, lambda _: 0)),
            residuals(
                "Bo",
                *on_bars([1, 2, 4], [0, 0, 0], lambda _: 0),
                Line("miss", [(3, 0), far]),
                handle(far),
                Grip([miss], far),
            ),
            curve("squared", range(0, 31, 10)),
            curve("absolute", range(4)),
        ],
        [
            readout("Bo’s miss", "", Fraction, miss, places=1),
            readout("Squared picks", "", partial(winner, "squared"), miss),
            readout("Absolute picks", "", partial(winner, "absolute"), miss),
        ],
        [[0], [END], [START]],
    )

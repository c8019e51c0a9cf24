"""One constant among readings, over its squared and absolute loss curves. One reading can be dragged."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, evenly, moving
from exercises.live.parts import changing_curve, cursor, handle, in_rows, lowest, stated
from exercises.live.shapes import Grip, Label, Line, LiveFigure, Panel, Scale, readout
from exercises.solver import Problem, mean, median

FIXED, OUTLIER, END = [1, 3, 4, 7], 15, 16
Y = [*FIXED, OUTLIER]
TICKS = range(0, END + 1, 2)


@cache
def risk(loss: str, h: Number, outlier: Number) -> Fraction:
    return Problem("constant", loss, [*FIXED, outlier]).risk(h)


def make() -> LiveFigure:
    h = Control("Constant, $h$", 0, END, Fraction(1, len(Y)), start=10)  # every mean is a stop
    outlier = Control("Outlier", 0, END, 1, start=OUTLIER)

    def curve(loss: str, name: str, centre: Callable[[Number], Fraction], up: Scale, label: str = "") -> Panel:
        best, least = moving(centre, outlier), moving(lambda at: risk(loss, centre(at), at), outlier)
        shapes = [
            Line(f"{loss} dashed", [(best, 0), (best, least)]),
            changing_curve(loss, partial(risk, loss), evenly(0, END, Fraction(1, 2)), outlier),
            *cursor(h, moving(partial(risk, loss), h, outlier), up),
            *lowest(loss, (best, least), name),
        ]
        return Panel(Scale(label, TICKS), up, 100, shapes)

    centres = {"squared": moving(_mean, outlier), "absolute": moving(_median, outlier)}
    far = outlier.value, len(Y)
    readings = in_rows(
        [*FIXED, outlier.value],
        h.value,
        Scale("", TICKS),
        *(Line(f"{loss} dashed", [(at, 0), (at, len(Y) + 1)]) for loss, at in centres.items()),
        handle(far, "other"),
        Label("other", far, "outlier"),
        Grip([outlier], far),
        dragged=h,
    )
    return LiveFigure(
        "One constant, two losses",
        "Dashes mark the mean and the median.",
        "Drag the constant to each of them. Then drag the outlier, and see which one follows it.",
        f"The top panel has the readings {listing(FIXED)} and an outlier, which starts at {OUTLIER}. A bar joins each "
        "to the constant. The parabola in the middle is the average squared loss. With the outlier at its start, this "
        f"is lowest at the mean, {stated(mean(Y))}, where it is {stated(risk('squared', mean(Y), OUTLIER))}. The "
        f"average absolute loss is a bent line, lowest at the median, {stated(median(Y))}, where it is "
        f"{stated(risk('absolute', median(Y), OUTLIER))}. As the outlier moves from 0 to {END}, the mean moves from "
        f"{stated(_mean(0))} to {stated(_mean(END))}. The median only moves from {stated(_median(0))} to "
        f"{stated(_median(END))}.",
        [h, outlier],
        [
            readings,
            curve("squared", "mean", _mean, Scale("Average squared loss", range(0, 121, 40))),
            curve("absolute", "median", _median, Scale("Average absolute loss", range(0, 13, 4)), "Constant, $h$"),
        ],
        [
            readout("Constant", "h", Fraction, h, places=1),
            readout("Squared", r"R_\text{sq}", partial(risk, "squared"), h, outlier),
            readout("Absolute", r"R_\text{abs}", partial(risk, "absolute"), h, outlier),
            readout("Outlier", "", Fraction, outlier, places=0),
            readout("Mean", "", _mean, outlier, places=1),
            readout("Median", "", _median, outlier, places=0),
        ],
        [[0, OUTLIER], [END, OUTLIER], [mean(Y), OUTLIER], [mean(Y), median(Y)], [mean(Y), OUTLIER]],
    )


def _mean(outlier: Number) -> Fraction:
    return mean([*FIXED, outlier])


def _median(outlier: Number) -> Fraction:
    return median([*FIXED, outlier])

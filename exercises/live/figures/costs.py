"""The best constant when a shortfall and an excess cost different amounts."""

from fractions import Fraction

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, moving
from exercises.live.parts import changing_curve, handle, stated
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Scale, readout
from exercises.solver import Minimum, Problem, minimise
from exercises.solver.losses import Pinball

Y, END = [3, 6, 8, 11, 16], 20
MISS = Fraction(4)


def risk(h: Number, tau: Number) -> Fraction:
    return Problem("constant", "pinball", Y, tau=tau).risk(h)


def least(tau: Number) -> Minimum:
    return minimise(Problem("constant", "pinball", Y, tau=tau))


def best(tau: Number) -> str:
    return " to ".join(stated(h) for (h,) in least(tau).best)


def make() -> LiveFigure:
    low, even, high = Fraction(1, 10), Fraction(1, 2), Fraction(9, 10)
    tau = Control("Cost of a shortfall, $τ$", low, high, Fraction(1, 20), start=even)

    over, short = ((e, moving(lambda at, e=e: Pinball(at)(e), tau)) for e in (-MISS, MISS))
    tilt = Panel(
        Scale("Residual, $e$", range(-4, 5, 2)),
        Scale("Loss of one prediction", range(0, 5, 2)),
        100,
        [
            Line("other", [over, (0, 0), short]),
            Label("data", (-2, 4), "excess", (0, 16)),
            Label("data", (2, 4), "shortfall", (0, 16)),
            *(shape for end in (over, short) for shape in (handle(end), Grip([tau], end))),
        ],
    )
    height = moving(lambda at: least(at).risk, tau)
    ends = [(moving(lambda at, k=k: least(at).best[k][0], tau), height) for k in (0, -1)]
    curve = Panel(
        Scale("Constant, $h$, and the readings", range(0, END + 1, 2)),
        Scale("Average loss", range(0, 7, 2)),
        150,
        [
            changing_curve("other", risk, [0, *Y, END], tau),
            Line("model dashed", [(ends[0][0], 0), *ends, (ends[1][0], 0)]),
            Line("model thick", ends),
            *(Dot("model", end) for end in ends),
            Label("model", ((ends[0][0] + ends[1][0]) * even, height), "best"),
            *(Dot("data", (y, 0)) for y in Y),
        ],
    )
    return LiveFigure(
        "Tilting the loss",
        "The dearer a shortfall is, the higher the best prediction climbs.",
        "Drag either ring to tilt the V.",
        "The upper panel plots the loss against the residual. It is a V, whose right arm rises by the cost of a "
        f"shortfall and whose left arm by the cost of an excess. The lower panel has the readings {listing(Y)}, under "
        f"the average loss of each constant. The best constant is {best(low)} when a shortfall costs {stated(low)}, "
        f"the median, {best(even)}, when the costs are equal, and {best(high)} when a shortfall costs {stated(high)}. "
        "It moves in jumps from one reading to the next, and at each jump the whole stretch between them is best.",
        [tau],
        [tilt, curve],
        [
            readout("Shortfall", r"\tau", Fraction, tau),
            readout("Excess", r"1 - \tau", lambda at: 1 - at, tau),
            readout("Best", "h^*", best, tau),
        ],
        [[low], [high], [Fraction(7, 10)]],
    )

"""A cut between two classes: the staircase of 0–1 loss beside smooth cross-entropy."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import exp, log

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, evenly, moving
from exercises.live.parts import cursor, decimals, handle, lowest, stated, upright
from exercises.live.shapes import HALF, Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import Problem, mean

# No example lies on one of the slider's stops.
X = decimals("0.75 1.45 2.25 3.95 4.55 5.25 6.65 7.45 8.35 9.25")
CLASSES = [0, 0, 0, 1, 0, 0, 1, 1, 1, 1]
END = 10


def cross_entropy(chances: Iterable[float | Fraction]) -> Fraction:
    """The average loss, from the probability that each example's true class was given."""
    return mean(Fraction(-log(chance)) for chance in chances)


def chance_of_one(past_cut: Number) -> float:
    return 1 / (1 + exp(-past_cut))


def smooth_risk(cut: Number) -> Fraction:
    return cross_entropy(chance_of_one(x - cut if is_one else cut - x) for x, is_one in zip(X, CLASSES, strict=True))


def _scored(cut: Number) -> Problem:
    """The 0–1 problem of a cut: its predicted classes are the inputs of a line whose slope is 1."""
    return Problem("origin", "zero-one", CLASSES, [int(x > cut) for x in X])


def share_wrong(cut: Number) -> Fraction:
    return _scored(cut).risk(1)


def make() -> LiveFigure:
    cut = Control("Cut, $c$", 0, END, Fraction(1, 10), start=Fraction(14, 5))
    treads = [(low, high, share_wrong(mean([low, high]))) for low, high in pairwise([Fraction(0), *X, Fraction(END)])]
    low, high, fewest = min(treads, key=lambda tread: tread[2])
    best = min(cut.stops, key=smooth_risk)
    across = Scale("Cut, $c$", range(0, END + 1, 2))

    up = Scale("Share wrong", evenly(0, Fraction(3, 5), Fraction(1, 5)))
    steps: list[Shape] = [Line("other faint", [(end, height) for *ends, height in treads for end in ends])]
    steps += [Line("other", [(end, height) for end in ends]) for *ends, height in treads]
    steps += [
        *cursor(cut, moving(share_wrong, cut), up),
        Label("other", (mean([low, high]), fewest), "lowest", (0, 15)),
    ]
    staircase = Panel(across, up, 120, steps, HALF)

    up = Scale("Cross-entropy", evenly(0, Fraction(3, 2), Fraction(1, 2)))
    curve = Line("squared", [(at, smooth_risk(at)) for at in cut.stops[::2]])
    marks = [*cursor(cut, moving(smooth_risk, cut), up), *lowest("squared", (best, smooth_risk(best)), "lowest")]
    valley = Panel(across, up, 120, [curve, *marks], HALF)

    zeros, ones = ([x for x, its in zip(X, CLASSES, strict=True) if its == wanted] for wanted in (0, 1))
    return LiveFigure(
        "A staircase and a valley",
        "Examples to the right of the cut are called class 1, and mistakes are circled.",
        "Nudge the cut, and see which loss notices.",
        f"The top panel has examples of class 0 at {listing(zeros)}, and of class 1 at {listing(ones)}. An S-shaped "
        "curve gives the probability of class 1, and passes one half at the cut. Below on the left, the share wrong "
        f"is a staircase that jumps at each example. It is lowest, at {stated(fewest)}, for every cut between "
        f"{stated(low)} and {stated(high)}. On the right, the average cross-entropy is one smooth valley. It is "
        f"lowest, at {stated(smooth_risk(best))}, for a cut of about {stated(best)}.",
        [cut],
        [_examples(cut), staircase, valley],
        [
            readout("Cut", "c", Fraction, cut, places=1),
            readout("Share wrong", "", share_wrong, cut, places=1),
            readout("Cross-entropy", "", smooth_risk, cut, places=3),
        ],
        [[0], [END], [best]],
    )


def _examples(cut: Control) -> Panel:
    def ring(example: int, at: Number) -> Fraction:
        return 8 * _scored(at).losses(1)[example]

    up = Scale("Class, and the probability of class 1", evenly(0, 1, Fraction(1, 2)))
    curve = [(cut.value + past, chance_of_one(past)) for past in evenly(-END, END, Fraction(1, 4))]
    shapes: list[Shape] = [Line("squared", curve), upright("model", cut.value, up)]
    for example, at in enumerate(zip(X, CLASSES, strict=True)):
        shapes += [Dot("miss ring", at, moving(partial(ring, example), cut)), Dot("data", at)]
    shapes += [handle((cut.value, 0.5)), Grip([cut], (cut.value, 0), (cut.value, 1))]
    return Panel(Scale("Input, $x$", range(END + 1)), up, 120, shapes)

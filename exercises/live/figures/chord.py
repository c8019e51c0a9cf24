"""One chord on a convex loss, and on a loss with one valley that is not convex."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, evenly, moving
from exercises.live.parts import handle
from exercises.live.shapes import Grip, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import Problem

READING, CAP, END = 4, 4, 8
PLACES = evenly(0, END, Fraction(1, 4))  # with the corners of the clipped loss, where it can be furthest above a chord

Loss = Callable[[Number], Number]
squared: Loss = cache(Problem("constant", "squared", [READING]).risk)


def clipped(w: Number) -> Number:
    return min(squared(w), CAP)


def excess(loss: Loss, a: Number, b: Number) -> Number:
    """The most by which the graph rises above its chord."""
    inside = [w for w in PLACES if min(a, b) < w < max(a, b)]
    return max([Fraction(0), *(loss(w) - loss(a) - Fraction(loss(b) - loss(a)) * (w - a) / (b - a) for w in inside)])


def make() -> LiveFigure:
    a = Control("One end, $a$", 0, END, Fraction(1, 2), start=Fraction(5, 2))
    b = Control("Other end, $b$", 0, END, Fraction(1, 2), start=6)

    def panel(loss: Loss, style: str, up: Scale, label: str) -> Panel:
        ends = {end: (end.value, moving(loss, end)) for end in (a, b)}
        shapes: list[Shape] = [Line(style, [(w, loss(w)) for w in PLACES]), Line("model", list(ends.values()))]
        shapes += [shape for end, at in ends.items() for shape in (handle(at), Grip([end], at))]
        return Panel(Scale(label, range(END + 1)), up, 130, shapes)

    return LiveFigure(
        "Can a chord pass below the graph?",
        "A chord is the straight line between two points of a graph.",
        "Drag its ends, and try to get it under each curve.",
        f"The upper panel has the squared loss of a prediction, for a reading of {READING}. Every chord of that "
        f"parabola lies above it. The lower panel has the same loss clipped at {CAP}: one valley, with level ground on "
        "both sides. A chord from inside the valley to a point out on the level ground passes below the valley's rim.",
        [a, b],
        [
            panel(squared, "squared", Scale("Squared loss", range(0, 17, 4)), ""),
            panel(clipped, "other", Scale("Clipped loss", range(6)), "Prediction, $w$"),
        ],
        [
            readout("The chord's ends", "", lambda *ends: listing(ends), a, b),
            readout("Squared loss tops it by", "", partial(excess, squared), a, b),
            readout("Clipped loss tops it by", "", partial(excess, clipped), a, b),
        ],
        [[a.start, b.start], [0, END], [READING, END]],
    )

"""Gradient descent on a parabola, whose start and step size can both be dragged."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, Value, evenly, moving
from exercises.live.parts import handle, stated
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import Problem, minimise, parabola

Y, STEPS = [2, 3, 5, 6], 5
PROBLEM = Problem("constant", "squared", Y)
A, B, _ = parabola(PROBLEM)
LANDS = 1 / (2 * A)


@cache
def after(steps: int, start: Number, size: Number) -> Number:
    if not steps:
        return start
    before = after(steps - 1, start, size)
    return before - size * (2 * A * before + B)


def fate(start: Number, size: Number) -> str:
    if after(1, start, size) == start:
        return "Stays"
    if size <= LANDS:
        return "Lands" if size == LANDS else "Creeps in"
    return "Zigzags in" if size < 2 * LANDS else "Cycles" if size == 2 * LANDS else "Diverges"


def make() -> LiveFigure:
    ((best,),), risk = minimise(PROBLEM).best, cache(PROBLEM.risk)
    start = Control("Start", 0, 8, Fraction(1, 2), start=Fraction(1, 2))
    size = Control("Step size, $α$", Fraction(1, 20), Fraction(23, 20), Fraction(1, 20), Fraction(3, 20), snap=LANDS)
    steps, ticks = range(STEPS + 1), range(-2, 11, 2)
    places = [moving(lambda *setting, t=t: after(t, *setting), start, size) for t in steps]
    heights = [moving(lambda *setting, t=t: risk(after(t, *setting)), start, size) for t in steps]

    def run(points: Sequence[tuple[Value, Value]]) -> list[Shape]:
        first, second, *later = points
        return [
            Line("model", points),
            *(Dot("model", each, 3.5) for each in later),
            *(handle(second, "other"), Grip([size], second)),
            *(handle(first), Grip([start], first)),
        ]

    on_curve = list(zip(places, heights, strict=True))
    graph = Line("squared", [(w, risk(w)) for w in evenly(-2, 10, Fraction(1, 4))])
    bowl = Panel(
        Scale("Parameter, $w$", ticks),
        Scale("Average loss, and the steps", range(0, 41, 10)),
        170,
        [graph, *run(on_curve), Label("model", on_curve[0], "start")],
    )
    trace = Panel(
        Scale("Steps taken, $t$", steps),
        Scale("Parameter, $w$, and its best value", range(-4, 13, 4)),
        120,
        [Line("squared dashed", [(0, best), (STEPS, best)]), *run(list(zip(steps, places, strict=True)))],
    )
    return LiveFigure(
        "Five steps downhill",
        "Each step is the slope times the step size, taken against the slope.",
        "Drag the blue ring to move the start. Drag the brown one to lengthen the first step, until it overshoots.",
        f"The upper panel has the average squared loss of a constant on the readings {listing(Y)}: a parabola that is "
        f"lowest at {stated(best)}. Five steps of gradient descent are joined up on it. The lower panel plots the "
        f"parameter against the number of steps. With a step size below {stated(LANDS)} it creeps towards the best "
        f"value from one side, and with {stated(LANDS)} it lands there at once. With a larger one it zigzags in, at "
        f"{stated(2 * LANDS)} it jumps between two places for ever, and beyond that the jumps grow.",
        [start, size],
        [bowl, trace],
        [
            readout("Start", "w^{(0)}", Fraction, start, places=1),
            readout("Step size", r"\alpha", Fraction, size),
            readout("One step", "w^{(1)}", lambda *setting: after(1, *setting), start, size),
            readout("Five steps", "w^{(5)}", lambda *setting: after(STEPS, *setting), start, size),
            readout("The run", "", fate, start, size),
        ],
        [[start.start, size.low], [start.start, size.high], [start.start, LANDS]],
    )

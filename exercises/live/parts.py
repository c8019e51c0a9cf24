"""Pieces that several figures share."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from exercises.families.shared.writing import Number, caption, listing
from exercises.figures.moving import Control, Value, moving
from exercises.figures.svg import Place
from exercises.live.shapes import Dot, Grip, Label, Line, Panel, Scale, Shape

ROW = 14


def decimals(text: str) -> list[Fraction]:
    return [Fraction(each) for each in text.split()]


def pairs(x: Iterable[Number], y: Iterable[Number]) -> str:
    return ", ".join(f"({listing(pair)})" for pair in zip(x, y, strict=True))


def stated(value: Number) -> str:
    """A number for a description: `1.4`, or `about 2.07`."""
    return caption("", value).strip().removeprefix("= ").replace("≈", "about")


def handle(at: Place, style: str = "model") -> Dot:
    """The ring that shows what can be dragged."""
    return Dot(f"{style} handle", at, 6.5)


def lowest(style: str, at: Place, text: str) -> list[Shape]:
    return [Dot(style, at, 4), Label(style, at, text, (0, -14))]


def upright(style: str, x: Value, up: Scale) -> Line:
    return Line(style, [(x, up.ticks[0]), (x, up.ticks[-1])])


def cursor(control: Control, height: Value, up: Scale, style: str = "model") -> list[Shape]:
    """A ring that rides a curve, and can be dragged along it from anywhere in the panel."""
    x = control.value
    return [
        upright("model faint", x, up),
        handle((x, height), style),
        Grip([control], (x, up.ticks[0]), (x, up.ticks[-1])),
    ]


def changing_curve(style: str, height: Callable[..., Number], places: Iterable[Number], control: Control) -> Line:
    """The graph of `height(place, setting)`, which bends as the control moves."""
    return Line(style, [(place, moving(partial(height, place), control)) for place in places])


def on_bars(x: Sequence[Number], y: Sequence[Number], predict: Callable[[Number], Value]) -> list[Shape]:
    """Points, each with a bar to its prediction."""
    points = list(zip(x, y, strict=True))
    return [*(Line("miss", [(a, b), (a, predict(a))]) for a, b in points), *(Dot("data", each, 4) for each in points)]


def in_rows(
    readings: Sequence[Value], constant: Value, across: Scale, *more: Shape, dragged: Control | None = None
) -> Panel:
    """One reading a row, numbered upwards from 1, each with a bar to the constant."""
    top = len(readings) + 1
    up = Scale("Readings, and their misses from $h$", [0, top], ["", ""])
    rows = list(enumerate(readings, start=1))
    shapes: list[Shape] = [Line("miss", [(reading, row), (constant, row)]) for row, reading in rows]
    shapes += [upright("model", constant, up), *(Dot("data", (reading, row)) for row, reading in rows)]
    if dragged:
        shapes += [handle((constant, 0)), Grip([dragged], (constant, 0), (constant, top))]
    return Panel(Scale("", across.ticks), up, ROW * top, [*shapes, *more])

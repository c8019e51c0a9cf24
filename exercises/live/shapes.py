"""What a live figure is made of. A `style` is classes of the lessons' stylesheet. In text, `$h$` marks a symbol."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from exercises.families.shared.writing import Number, ends_within
from exercises.figures.moving import Control, Moving, Table, Value
from exercises.figures.svg import Place

WIDE, HALF = 420, 210


@dataclass(frozen=True)
class Line:
    style: str
    points: Sequence[Place]
    up_to: Value | None = None  # the part to the right of this is hidden


@dataclass(frozen=True)
class Dot:
    style: str
    at: Place
    radius: float | Moving = 4.5


@dataclass(frozen=True)
class Label:
    style: str
    at: Place
    text: str
    offset: tuple[int, int] = (0, -11)
    anchor: str = "middle"


@dataclass(frozen=True)
class Grip:
    """An unseen point or straight line. Dragging sets its controls to whatever brings it nearest to the pointer."""

    controls: Sequence[Control]
    start: Place
    end: Place | None = None


Shape = Line | Dot | Label | Grip


@dataclass(frozen=True)
class Scale:
    label: str
    ticks: Sequence[Number]  # the first and the last are its ends
    names: Sequence[str] | None = None  # in place of the ticks' numbers


@dataclass(frozen=True)
class Panel:
    across: Scale
    up: Scale
    height: int
    shapes: Sequence[Shape]
    width: int = WIDE


@dataclass(frozen=True)
class Readout:
    name: str
    symbol: str  # LaTeX
    table: Table


@dataclass(frozen=True)
class LiveFigure:
    title: str
    caption: str
    invitation: str  # what to try, which a still picture leaves out
    description: str
    controls: Sequence[Control]
    panels: Sequence[Panel]
    readouts: Sequence[Readout]
    sweep: Sequence[Sequence[Number]]  # the settings of the controls that playing passes through


def readout(
    name: str, symbol: str, function: Callable[..., Number | str], *controls: Control, places: int = 2
) -> Readout:
    return Readout(name, symbol, Table.of(lambda *setting: _shown(function(*setting), places), controls))


def _shown(value: Number | str, places: int) -> str:
    if isinstance(value, str):
        return value
    digits = f"{float(value):.{places}f}".replace("-", "−")
    return "0" if value == 0 else digits if ends_within(value, places) else f"≈ {digits}"

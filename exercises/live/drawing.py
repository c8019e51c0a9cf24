"""Draws a live figure as it starts, and lists for the script how each part of it moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exercises.figures.axis import tick_label
from exercises.figures.svg import text_at
from exercises.live.quantities import Moving, Table, Value
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Place, Scale, Shape

LEFT, RIGHT, TOP, BELOW, BELOW_LABELLED = 36, 14, 28, 24, 44
LINE_OVERHANG, DOT_OVERHANG = 1, 12  # so that what lies on the edge of a panel is whole

Pieces = Sequence[str | Moving]


class Drawing:
    def __init__(self, name: str, figure: LiveFigure) -> None:
        self.name, self.figure = name, figure
        self._tables: dict[Table, int] = {}
        self._moves: list[dict[str, list[Any]]] = []
        self._grips: list[dict[str, Any]] = []
        self._readouts = [self._number(each.table) for each in figure.readouts]
        self.panels = [self._svg(panel, f"{name}-{number}") for number, panel in enumerate(figure.panels)]

    def numbers(self) -> dict[str, Any]:
        """For the script. A control is named by its place in the list, and a setting by its place among the stops."""
        controls = self.figure.controls
        return {
            "counts": [len(each.stops) for each in controls],
            "snaps": [None if each.snap is None else each.stops.index(Fraction(each.snap)) for each in controls],
            "sweep": [
                [each.stops.index(Fraction(value)) for each, value in zip(controls, setting, strict=True)]
                for setting in self.figure.sweep
            ],
            "tables": [
                {"by": list(map(controls.index, each.controls)), "values": each.values} for each in self._tables
            ],
            "readouts": self._readouts,
            "moves": self._moves,
            "grips": self._grips,
        }

    def _number(self, table: Table) -> int:
        return self._tables.setdefault(table, len(self._tables))

    def _sum(self, value: Moving) -> list[Any]:
        return [round(value.constant, 2), *([self._number(table), round(weight, 4)] for table, weight in value.terms)]

    def _element(self, tag: str, fixed: str, inside: str = "", **attributes: Pieces) -> str:
        moves = {
            name: [self._sum(piece) if isinstance(piece, Moving) else piece for piece in pieces]
            for name, pieces in attributes.items()
            if any(isinstance(piece, Moving) and piece.terms for piece in pieces)
        }
        if moves:
            fixed += f' data-move="{len(self._moves)}"'
            self._moves.append(moves)
        start = "".join(f' {name}="{"".join(map(_at_start, pieces))}"' for name, pieces in attributes.items())
        return f"<{tag} {fixed}{start}>{inside}</{tag}>"

    def _svg(self, panel: Panel, id: str) -> str:
        frame = _Frame(panel)

        def layer(*kinds: type) -> str:
            shapes = [(k, shape) for k, shape in enumerate(panel.shapes) if isinstance(shape, kinds)]
            return "".join(self._shape(shape, frame, f"{id}-{k}") for k, shape in shapes)

        lines = self._clipped(layer(Line), f"{id}-lines", frame, LINE_OVERHANG)
        dots = self._clipped(layer(Dot, Grip), f"{id}-dots", frame, DOT_OVERHANG)
        height = frame.bottom + (BELOW_LABELLED if panel.across.label else BELOW)
        return (
            f'<svg viewBox="0 0 {panel.width} {height}" class="panel-{panel.width}" aria-hidden="true">'
            f"{''.join(frame.axes())}{lines}{dots}{layer(Label)}</svg>"
        )

    def _clipped(self, inside: str, id: str, frame: "_Frame", overhang: int, up_to: Value | None = None) -> str:
        left, top, bottom = LEFT - overhang, TOP - overhang, frame.bottom + overhang
        right = Moving(frame.right + overhang) if up_to is None else frame.x(up_to)
        outline = self._element("path", "", d=[f"M{left} {top}H", right, f"V{bottom}H{left}Z"])
        return f'<clipPath id="{id}">{outline}</clipPath><g clip-path="url(#{id})">{inside}</g>'

    def _shape(self, shape: Shape, frame: "_Frame", id: str) -> str:
        match shape:
            case Line(style, points, up_to):
                line = self._element("path", f'class="{style}"', d=frame.path(points))
                return line if up_to is None else self._clipped(line, id, frame, LINE_OVERHANG, up_to)
            case Dot(style, (x, y), radius):
                return self._element(
                    "circle", f'class="{style}"', cx=[frame.x(x)], cy=[frame.y(y)], r=[Moving.of(radius)]
                )
            case Label(style, (x, y), text, offset, anchor):
                moved: Pieces = ["translate(", frame.x(x), " ", frame.y(y), ")"]
                return self._element("g", f'class="label {style}"', text_at(*offset, text, anchor), transform=moved)
        assert isinstance(shape, Grip)
        ends = [shape.start, shape.end or shape.start]
        sums = [self._sum(value) for x, y in ends for value in (frame.x(x), frame.y(y))]
        controls = list(map(self.figure.controls.index, shape.controls))
        self._grips.append({"controls": controls, "ends": sums, "isPoint": shape.end is None})
        return self._element("path", f'data-grip="{len(self._grips) - 1}"', d=frame.path(ends))


@dataclass(frozen=True)
class _Frame:
    """Where a panel's values fall in its drawing."""

    panel: Panel

    @property
    def right(self) -> int:
        return self.panel.width - RIGHT

    @property
    def bottom(self) -> int:
        return TOP + self.panel.height

    def x(self, value: Value) -> Moving:
        return _placed(value, self.panel.across, LEFT, self.right)

    def y(self, value: Value) -> Moving:
        return _placed(value, self.panel.up, self.bottom, TOP)

    def path(self, points: Sequence[Place]) -> Pieces:
        return [piece for k, (x, y) in enumerate(points) for piece in (" " if k else "M", self.x(x), " ", self.y(y))]

    def axes(self) -> Iterator[str]:
        across = [(round(self.x(tick).constant, 1), name) for tick, name in _ticks(self.panel.across)]
        up = [(round(self.y(tick).constant, 1), name) for tick, name in _ticks(self.panel.up)]
        rules = "".join(f"M{LEFT} {y}H{self.right}" for y, _ in up)
        marks = "".join(f"M{x} {self.bottom}v4" for x, _ in across)
        yield f'<path class="grid" d="{rules}"/><path class="axis" d="M{LEFT} {self.bottom}H{self.right}{marks}"/>'
        yield '<g class="ticks">'
        yield from (text_at(x, self.bottom + 19, name) for x, name in across)
        yield from (text_at(LEFT - 9, y + 4, name, "end") for y, name in up)
        yield text_at((LEFT + self.right) / 2, self.bottom + 37, self.panel.across.label)
        yield f'</g><g class="title">{text_at(4, 13, self.panel.up.label, "start")}</g>'


def _ticks(scale: Scale) -> list[tuple[Value, str]]:
    names = [tick_label(float(tick)) for tick in scale.ticks] if scale.names is None else scale.names
    return [(tick, name) for tick, name in zip(scale.ticks, names, strict=True) if name]


def _placed(value: Value, scale: Scale, start: float, end: float) -> Moving:
    low, high = scale.ticks[0], scale.ticks[-1]
    return (Moving.of(value) + -low) * ((end - start) / (high - low)) + start


def _at_start(piece: str | Moving) -> str:
    return f"{round(piece.at_start, 1):g}" if isinstance(piece, Moving) else piece

"""Lays out a live figure as it starts, and lists for the script how each part of it moves."""

from fractions import Fraction
from typing import Any

from exercises.figures.axis import Axis
from exercises.figures.moving import Moving, Table
from exercises.figures.svg import Canvas, Pieces, text
from exercises.live.shapes import Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape

LEFT, RIGHT, TOP, BELOW, BELOW_LABELLED = 36, 14, 28, 24, 44
LINE_OVERHANG, DOT_OVERHANG = 1, 12  # so that what lies on the edge of a panel is whole


class Animation:
    """A live figure that is ready for a page: its `panels` as SVG, and the `numbers` that move them."""

    def __init__(self, name: str, figure: LiveFigure) -> None:
        self.name, self.figure = name, figure
        self._tables: dict[Table, int] = {}
        self._grips: list[dict[str, Any]] = []
        self._readouts = [self._number(each.table) for each in figure.readouts]
        moves: list[dict[str, Pieces]] = []
        self.panels = [self._svg(panel, f"{name}-{number}", moves) for number, panel in enumerate(figure.panels)]
        self._moves = [{name: list(map(self._piece, pieces)) for name, pieces in each.items()} for each in moves]

    def numbers(self) -> dict[str, Any]:
        """What the script looks up. A control is its place in the list, and a setting its place among the stops."""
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

    def _piece(self, piece: str | float | Moving) -> str | list[Any]:
        return piece if isinstance(piece, str) else self._sum(Moving.of(piece))

    def _svg(self, panel: Panel, id: str, moves: list[dict[str, Pieces]]) -> str:
        right, bottom = panel.width - RIGHT, TOP + panel.height
        canvas = Canvas(_axis(panel.across, LEFT, right), _axis(panel.up, bottom, TOP), panel.width, moves)

        def layer(*kinds: type) -> list[str]:
            shapes = [(k, shape) for k, shape in enumerate(panel.shapes) if isinstance(shape, kinds)]
            return [self._shape(shape, canvas, f"{id}-{k}") for k, shape in shapes]

        inside = [
            canvas.axes(),
            canvas.element("g", "ticks", [text((LEFT + right) / 2, bottom + 37, panel.across.label)]),
            canvas.element("g", "title", [text(4, 13, panel.up.label, "start")]),
            canvas.clipped(f"{id}-lines", layer(Line), LINE_OVERHANG),
            canvas.clipped(f"{id}-dots", layer(Dot, Grip), DOT_OVERHANG),
            *layer(Label),
        ]
        height = bottom + (BELOW_LABELLED if panel.across.label else BELOW)
        return canvas.svg(f"panel-{panel.width}", height, inside, aria_hidden="true")

    def _shape(self, shape: Shape, canvas: Canvas, id: str) -> str:
        match shape:
            case Line(style, points, up_to):
                line = canvas.path(style, points)
                return line if up_to is None else canvas.clipped(id, [line], LINE_OVERHANG, up_to)
            case Dot(style, at, radius):
                return canvas.dot(style, at, radius)
            case Label(style, at, words, offset, anchor):
                return canvas.label(f"label {style}", at, words, offset, anchor)
        assert isinstance(shape, Grip)
        ends = [shape.start, shape.end or shape.start]
        sums = [self._piece(value) for end in ends for value in canvas.place(end)]
        controls = list(map(self.figure.controls.index, shape.controls))
        self._grips.append({"controls": controls, "ends": sums, "isPoint": shape.end is None})
        return canvas.element("path", data_grip=[len(self._grips) - 1], d=canvas.outline(ends))


def _axis(scale: Scale, start: float, end: float) -> Axis:
    return Axis([float(tick) for tick in scale.ticks], start, end, scale.names)

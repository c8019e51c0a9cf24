"""Draws a figure. Colours are attributes, so the file stands alone; a page's stylesheet overrides them by class."""

import re
from collections.abc import Iterator
from html import escape

from exercises.figures.axis import Axis, tick_label
from exercises.figures.figure import Figure, Point

WIDTH, PLOT_HEIGHT, ROW, BELOW, RIGHT = 400, 210, 20, 44, 382
DOT, STACK, DIGIT_WIDTH = 4.5, 11, 8
# Lines differ in dash as well as colour, for print and for colour-blind readers.
STROKES = [("#2456c8", "none"), ("#b4530a", "7 4"), ("#13795b", "2 4"), ("#8a3ab9", "9 3 2 3")]


def to_svg(figure: Figure) -> str:
    return _Drawing(figure).svg()


class _Drawing:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.curves, self.marks = figure.get("curves", []), figure.get("marks", [])
        self.pins, self.columns = figure.get("pins", []), figure.get("columns", [])
        shown = [*figure.get("points", []), *figure.get("rings", []), *figure.get("covers", [])]
        shown += [point for line in self.curves for point in line["points"]]
        shown += [(side, height) for *sides, height in self.columns for side in sides]
        heights = [point[1] for point in shown]
        named = sum(bool(line["label"]) for line in self.curves) + len(self.marks)
        self.top = 12 + ROW * (named + bool(self.pins or figure.get("notes")))
        self.y_axis: Axis | None = None
        if "y_label" in figure:
            self.bottom: float = self.top + PLOT_HEIGHT
            self.y_axis = Axis.spanning([0, *heights], self.bottom, self.top)
            self.left = 34 + DIGIT_WIDTH * max(len(tick_label(tick)) for tick in self.y_axis.ticks)
        else:
            self.bottom, self.left = self.top + 30 + STACK * max(heights, default=0), 18
        places = [point[0] for point in shown] + [mark["x"] for mark in self.marks + self.pins]
        self.x_axis = Axis.spanning(places, self.left, RIGHT)

    def svg(self) -> str:
        scales = [axis.scale for axis in (self.x_axis, self.y_axis) if axis]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {self.bottom + BELOW:g}" class="plot"'
            f' role="img" aria-label="{escape(self.figure["description"].replace("$", ""))}"'
            f' data-scales="{" ".join(scales)}" font-family="sans-serif" font-size="13" fill="currentColor">'
            f"{''.join([*self._axes(), *self._lines(), *self._points()])}</svg>"
        )

    def _place(self, point: Point) -> tuple[float, float]:
        height = self.y_axis.place(point[1]) if self.y_axis else self.bottom - STACK * (point[1] + 1)
        return self.x_axis.place(point[0]), height

    def _path(self, points: list[Point]) -> str:
        return "M" + "L".join("{} {}".format(*self._place(point)) for point in points)

    def _axes(self) -> Iterator[str]:
        across, up, left, bottom = self.x_axis, self.y_axis, self.left, self.bottom
        edges = f"M{left} {bottom}H{RIGHT}" + "".join(f"M{across.place(tick)} {bottom}v5" for tick in across.ticks)
        ticks = [text_at(x, bottom + 19, label) for x, label in across.labels(DIGIT_WIDTH, WIDTH)]
        if up:
            rules = [f"M{left} {up.place(tick)}H{RIGHT}" for tick in up.ticks]
            rules += [f"M{across.place(tick)} {self.top}V{bottom}" for tick in across.ticks]
            edges += f"M{left} {up.place(0)}H{RIGHT}"
            ticks += [text_at(left - 8, up.place(tick) + 4, tick_label(tick), "end") for tick in up.ticks]
            yield f'<path class="grid" d="{"".join(rules)}" stroke="#dfe2e8"/>'
            yield f'<g transform="rotate(-90)">{text_at(-(bottom + self.top) / 2, 13, self.figure["y_label"])}</g>'
        yield f'<path class="axis" d="{edges}" stroke="#7a8291"/><g class="ticks">{"".join(ticks)}</g>'
        yield text_at((left + RIGHT) / 2, bottom + 39, self.figure["x_label"])

    def _lines(self) -> Iterator[str]:
        if self.columns:
            outline = "".join(self._path([(a, 0), (a, high), (b, high), (b, 0)]) for a, b, high in self.columns)
            yield f'<path class="columns" d="{outline}" fill="#dbe4fa" stroke="#2456c8"/>'
        if bars := self.figure.get("bars"):
            outline = "".join(self._path(list(bar)) for bar in bars)
            yield f'<path class="bars" d="{outline}" stroke="#b3261e" stroke-width="2"/>'
        for pin in self.pins:
            x = self.x_axis.place(pin["x"])
            yield f'<path d="M{x} {self.top - 4}V{self.bottom}" stroke="currentColor" stroke-dasharray="3 3"/>'
            yield text_at(x, self.top - 9, pin["label"])
        lines = [(line["label"], self._path(line["points"])) for line in self.curves]
        lines += [(mark["label"], f"M{self.x_axis.place(mark['x'])} {self.top}V{self.bottom}") for mark in self.marks]
        # A curve without a label continues the one before it.
        style, row = -1, 10 - ROW
        for label, path in lines:
            if label or style < 0:
                style = (style + 1) % len(STROKES)
            if label:
                row += ROW
                path += f"M{self.left} {row}h26"
                yield text_at(self.left + 34, row + 4, label, "start")
            colour, dashes = STROKES[style]
            yield (
                f'<path class="line-{style + 1}" d="{path}" fill="none" stroke="{colour}" stroke-width="2"'
                f' stroke-dasharray="{dashes}"/>'
            )

    def _points(self) -> Iterator[str]:
        def circles(points: list[Point]) -> str:
            return "".join(f'<circle cx="{x}" cy="{y}" r="{DOT}"/>' for x, y in map(self._place, points))

        yield f'<g class="dots">{circles(self.figure.get("points", []))}</g>'
        if rings := self.figure.get("rings"):
            yield f'<g class="rings" fill="#fff" stroke="#b4530a" stroke-width="2">{circles(rings)}</g>'
        for note in self.figure.get("notes", []):
            x, y = self._place(note["at"])
            yield text_at(x, y - 9, note["text"])


def text_at(x: float, y: float, text: str, anchor: str = "middle") -> str:
    written = re.sub(r"\$(.+?)\$", r'<tspan font-style="italic">\1</tspan>', escape(text))
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{written}</text>'

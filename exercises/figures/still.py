"""Lays out a still figure: its axes, its legend, and what is drawn over what."""

from collections.abc import Iterator
from functools import lru_cache

from exercises.figures.axis import Axis
from exercises.figures.figure import Figure
from exercises.figures.svg import DIGIT_WIDTH, STROKES, Canvas, text

WIDTH, PLOT_HEIGHT, ROW, BELOW, RIGHT = 400, 210, 20, 44, 382
DOT, STACK = 4.5, 11
_STANDALONE = {"xmlns": "http://www.w3.org/2000/svg", "font_family": "sans-serif", "font_size": "13"}


def to_svg(figure: Figure) -> str:
    canvas = _canvas_for(figure)
    axes = [canvas.across, canvas.up] if "y_label" in figure else [canvas.across]
    return canvas.svg(
        "plot",
        canvas.up.start + BELOW,
        [*_axes(figure, canvas), *_lines(figure, canvas), *_points(figure, canvas)],
        role="img",
        aria_label=figure["description"].replace("$", ""),
        data_scales=" ".join(axis.scale for axis in axes),
        fill="currentColor",
        **_STANDALONE,
    )


def _canvas_for(figure: Figure) -> Canvas:
    curves, marks, pins = figure.get("curves", []), figure.get("marks", []), figure.get("pins", [])
    shown = [*figure.get("points", []), *figure.get("rings", []), *figure.get("covers", [])]
    shown += [point for line in curves for point in line["points"]]
    shown += [(side, height) for *sides, height in figure.get("columns", []) for side in sides]
    heights = [point[1] for point in shown]
    top = 12 + ROW * (sum(bool(line["label"]) for line in curves) + len(marks) + bool(pins or figure.get("notes")))
    places = [point[0] for point in shown] + [mark["x"] for mark in marks + pins]
    axis = Axis.between if "window" in figure else Axis.spanning
    across, upright = figure.get("window", [places, [0, *heights]])
    if "y_label" in figure:
        up = axis(upright, top + PLOT_HEIGHT, top)
        left = 34 + DIGIT_WIDTH * max(len(name) for _, name in up.named)
    else:  # a number line, on which a height is a place in a stack of dots
        room, left = 30 + STACK * max(heights, default=0), 18
        up = Axis([-1, room / STACK - 1], top + room, top, ["", ""])
    return Canvas(axis(across, left, RIGHT), up, WIDTH)


def _upright(canvas: Canvas, x: float) -> list[tuple[float, float]]:
    return [(x, canvas.up.ticks[-1]), (x, canvas.up.ticks[0])]


def _axes(figure: Figure, canvas: Canvas) -> Iterator[str]:
    across, up = canvas.across, canvas.up
    yield _grid(across, up) if "y_label" in figure else canvas.axes()
    if "y_label" in figure:
        yield canvas.element("g", "", [text(-(up.start + up.end) / 2, 13, figure["y_label"])], transform="rotate(-90)")
    yield text((across.start + across.end) / 2, up.start + 39, figure["x_label"])


@lru_cache(512)  # ticks are round, so the figures of a class have few between them
def _grid(across: Axis, up: Axis) -> str:
    canvas = Canvas(across, up, WIDTH)
    grid = canvas.path("grid", *(_upright(canvas, tick) for tick in across.ticks)) + canvas.axes()
    has_zero = up.ticks[0] <= 0 <= up.ticks[-1]
    return grid + canvas.path("axis", [(across.ticks[0], 0), (across.ticks[-1], 0)]) if has_zero else grid


def _lines(figure: Figure, canvas: Canvas) -> Iterator[str]:
    left, top = canvas.across.start, canvas.up.end
    if columns := figure.get("columns"):
        yield canvas.path("columns", *([(a, 0), (a, high), (b, high), (b, 0)] for a, b, high in columns))
    for region in figure.get("regions", []):
        yield canvas.path("region", region)
    if bars := figure.get("bars"):
        yield canvas.path("bars", *bars)
    for pin in figure.get("pins", []):
        x = canvas.across.place(pin["x"])
        yield canvas.element("path", "pin", d=f"M{x} {top - 4}V{canvas.up.start}") + text(x, top - 9, pin["label"])
    lines = [(line["label"], canvas.outline(line["points"])) for line in figure.get("curves", [])]
    lines += [(mark["label"], canvas.outline(_upright(canvas, mark["x"]))) for mark in figure.get("marks", [])]
    style, row = -1, 10 - ROW
    for label, outline in lines:
        if label or style < 0:  # a curve without a label continues the one before it
            style = (style + 1) % len(STROKES)
        if label:
            row += ROW
            yield text(left + 34, row + 4, label, "start")
        yield canvas.element("path", f"line-{style + 1}", d=[*outline, f"M{left} {row}h26" if label else ""])


def _points(figure: Figure, canvas: Canvas) -> Iterator[str]:
    yield canvas.element("g", "dots", (canvas.dot("", point, DOT) for point in figure.get("points", [])))
    if rings := figure.get("rings"):
        yield canvas.element("g", "rings", (canvas.dot("", point, DOT) for point in rings))
    for note in figure.get("notes", []):
        yield canvas.label("", note["at"], note["text"], (0, -9))

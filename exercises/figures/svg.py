"""Draws a figure. Colours are attributes, so the file stands alone; a page's stylesheet overrides them by class."""

from collections.abc import Callable, Iterator
from html import escape

from exercises.figures.axis import Axis, tick_label
from exercises.figures.figure import Figure, Point

WIDTH, PLOT_HEIGHT, LEGEND_ROW, BELOW = 400, 210, 20, 44
DOT, STACK = 4.5, 11
DIGIT_WIDTH = 8
# Lines differ in dash as well as colour, for print and for colour-blind readers.
STROKES = [("#2456c8", "none"), ("#b4530a", "7 4"), ("#13795b", "2 4")]


def to_svg(figure: Figure) -> str:
    points, curves, marks = figure.get("points", []), figure.get("curves", []), figure.get("marks", [])
    labels = [line["label"] for line in curves] + [mark["label"] for mark in marks]
    shown = points + [point for line in curves for point in line["points"]]
    heights = [point[1] for point in shown]
    top = 12 + LEGEND_ROW * len(labels)

    if "y_label" in figure:
        bottom: float = top + PLOT_HEIGHT
        y_axis = Axis.spanning([0, *heights], bottom, top)
        left = 34 + DIGIT_WIDTH * max(len(tick_label(tick)) for tick in y_axis.ticks)
        rise: Callable[[float], float] = y_axis.place
        grid = _vertical_axis(y_axis, figure["y_label"], left)
    else:
        bottom, left, grid = top + 30 + STACK * max(heights, default=0), 18, ""

        def rise(level: float) -> float:
            return bottom - STACK * (level + 1)

    places = [point[0] for point in shown] + [mark["x"] for mark in marks]
    x_axis = Axis.spanning([0, *places] if figure.get("from_origin") else places, left, WIDTH - 18)

    def at(point: Point) -> str:
        return f"{x_axis.place(point[0])} {rise(point[1])}"

    paths = ["M" + "L".join(map(at, line["points"])) for line in curves]
    paths += [f"M{x_axis.place(mark['x'])} {top}V{bottom}" for mark in marks]
    bars = "".join(f"M{at(start)}L{at(end)}" for start, end in figure.get("bars", []))
    dots = "".join(f'<circle cx="{x_axis.place(x)}" cy="{rise(y)}" r="{DOT}"/>' for x, y in points)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + BELOW:g}" class="plot" role="img"'
        f' aria-label="{escape(figure["description"])}" font-family="sans-serif" font-size="13" fill="currentColor">'
        f"{grid}{_horizontal_axis(x_axis, figure['x_label'], bottom, top if grid else bottom)}"
        f'<path class="bars" d="{bars}" stroke="#b3261e" stroke-width="2"/>'
        f'{"".join(_lines(paths, labels, left))}<g class="dots">{dots}</g></svg>'
    )


def _lines(paths: list[str], labels: list[str], left: float) -> Iterator[str]:
    """Each line, with a sample of it in the legend."""
    for index, (path, label) in enumerate(zip(paths, labels, strict=True)):
        style, row = index % len(STROKES), 10 + LEGEND_ROW * index
        colour, dashes = STROKES[style]
        yield (
            f'<path class="line-{style + 1}" d="M{left} {row}h26{path}" fill="none" stroke="{colour}" stroke-width="2"'
            f' stroke-dasharray="{dashes}"/><text x="{left + 34}" y="{row + 4}">{escape(label)}</text>'
        )


def _vertical_axis(axis: Axis, label: str, left: float) -> str:
    rules = "".join(f"M{left} {axis.place(tick)}H{WIDTH - 18}" for tick in axis.ticks)
    ticks = "".join(f'<text x="{left - 8}" y="{axis.place(t) + 4:g}">{tick_label(t)}</text>' for t in axis.ticks)
    return (
        f'<path class="grid" d="{rules}" stroke="#dfe2e8"/><g class="ticks" text-anchor="end">{ticks}</g>'
        f'<path class="axis" d="M{left} {axis.place(0)}H{WIDTH - 18}" stroke="#7a8291"/>'
        f'<text transform="translate(13 {(axis.start + axis.end) / 2}) rotate(-90)" text-anchor="middle">'
        f"{escape(label)}</text>"
    )


def _horizontal_axis(axis: Axis, label: str, bottom: float, top: float) -> str:
    rules = "".join(f"M{axis.place(tick)} {top}V{bottom}" for tick in axis.ticks)
    notches = "".join(f"M{axis.place(tick)} {bottom}v5" for tick in axis.ticks)
    ticks = "".join(f'<text x="{axis.place(t)}" y="{bottom + 19}">{tick_label(t)}</text>' for t in axis.ticks)
    return (
        f'<path class="grid" d="{rules}" stroke="#dfe2e8"/><g class="ticks" text-anchor="middle">{ticks}</g>'
        f'<path class="axis" d="M{axis.start} {bottom}H{axis.end}{notches}" stroke="#7a8291"/>'
        f'<text x="{(axis.start + axis.end) / 2}" y="{bottom + 39}" text-anchor="middle">{escape(label)}</text>'
    )

"""The SVG renderer. Still and live figures each decide what goes where, and draw it on a `Canvas`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape

from exercises.figures.axis import Axis
from exercises.figures.moving import Moving, Value

Place = Sequence[Value]  # a point, in the values of the axes
Pieces = Sequence[str | float | Moving]  # of an attribute, which are written one after another

DIGIT_WIDTH = 8
# Colours are attributes, so that a file stands alone. A page's stylesheet overrides them by class.
# Lines differ in dash as well as colour, for print and for colour-blind readers.
STROKES = [("#2456c8", "none"), ("#b4530a", "7 4"), ("#13795b", "2 4"), ("#8a3ab9", "9 3 2 3"), ("#1d2330", "14 4")]
_PAINT = {
    "grid": ' stroke="#dfe2e8"',
    "axis": ' stroke="#7a8291"',
    "columns": ' fill="#dbe4fa" stroke="#2456c8"',
    "region": ' fill="#2456c8" fill-opacity="0.18"',
    "bars": ' stroke="#b3261e" stroke-width="2"',
    "pin": ' stroke="currentColor" stroke-dasharray="3 3"',
    "rings": ' fill="#fff" stroke="#b4530a" stroke-width="2"',
    **{
        f"line-{k}": f' fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        for k, (colour, dashes) in enumerate(STROKES, start=1)
    },
}


@dataclass(frozen=True)
class Canvas:
    """Makes the elements of one plot. A `style` is classes of a stylesheet.

    What moves is drawn as it starts, and its attributes are added to `moves`, under the number in its `data-move`.
    """

    across: Axis
    up: Axis
    width: int
    moves: list[dict[str, Pieces]] = field(default_factory=list)

    def svg(self, style: str, height: float, inside: Iterable[str], **attributes: str) -> str:
        return self.element("svg", style, inside, viewBox=f"0 0 {self.width} {height:g}", **attributes)

    def element(self, tag: str, style: str = "", inside: Iterable[str] = (), **attributes: Pieces) -> str:
        """Any element, round the SVG `inside`. In an attribute's name `_` stands for `-`."""
        written = f' class="{style}"{_PAINT.get(style, "")}' if style else ""
        if moving := {name: pieces for name, pieces in attributes.items() if Moving in map(type, pieces)}:
            written += f' data-move="{len(self.moves)}"'
            self.moves.append(moving)
        for name, pieces in attributes.items():
            start = escape(pieces) if isinstance(pieces, str) else "".join(map(_at_start, pieces))
            written += f' {name.replace("_", "-")}="{start}"'
        return f"<{tag}{written}>{''.join(inside)}</{tag}>"

    def place(self, point: Place) -> tuple[float | Moving, float | Moving]:
        return self.across.follow(point[0]), self.up.follow(point[1])

    def outline(self, *lines: Iterable[Place]) -> Pieces:
        """The `d` of a path through each run of points."""
        steps = ((k, *self.place(point)) for line in lines for k, point in enumerate(line))
        return [piece for k, x, y in steps for piece in ("L" if k else "M", x, " ", y)]

    def path(self, style: str, *lines: Iterable[Place]) -> str:
        return self.element("path", style, d=self.outline(*lines))

    def dot(self, style: str, at: Place, radius: float | Moving) -> str:
        x, y = self.place(at)
        return self.element("circle", style, cx=[x], cy=[y], r=[radius])

    def label(self, style: str, at: Place, words: str, offset: tuple[int, int], anchor: str = "middle") -> str:
        x, y = self.place(at)
        return self.element("g", style, [text(*offset, words, anchor)], transform=["translate(", x, " ", y, ")"])

    def clipped(self, id: str, inside: Iterable[str], overhang: int, up_to: Value | None = None) -> str:
        """Hides what lies more than `overhang` outside the axes, or to the right of `up_to`."""
        left, top, bottom = self.across.start - overhang, self.up.end - overhang, self.up.start + overhang
        right = self.across.end + overhang if up_to is None else self.across.follow(up_to)
        edge = self.element("path", d=[f"M{left} {top}H", right, f"V{bottom}H{left}Z"])
        return self.element("clipPath", inside=[edge], id=id) + self.element("g", "", inside, clip_path=f"url(#{id})")

    def axes(self) -> str:
        """A rule at each named tick of the upright axis, the horizontal axis, and the names of their ticks."""
        left, right, bottom = self.across.start, self.across.end, self.up.start
        rules = "".join(f"M{left} {y}H{right}" for y, _ in self.up.named)
        edge = f"M{left} {bottom}H{right}" + "".join(f"M{x} {bottom}v5" for x, _ in self.across.named)
        names = [text(x, bottom + 19, name) for x, name in self.across.labels(DIGIT_WIDTH, self.width)]
        names += [text(left - 9, y + 4, name, "end") for y, name in self.up.named]
        lines = self.element("path", "grid", d=rules) + self.element("path", "axis", d=edge)
        return lines + self.element("g", "ticks", names)


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    """A text element. In `words`, `$h$` marks a symbol."""
    written = re.sub(r"\$(.+?)\$", r'<tspan font-style="italic">\1</tspan>', escape(words))
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{written}</text>'


def _at_start(piece: str | float | Moving) -> str:
    return piece if isinstance(piece, str) else f"{round(piece.at_start, 1) if isinstance(piece, Moving) else piece:g}"

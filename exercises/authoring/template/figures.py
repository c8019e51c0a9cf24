"""A template's figures: an uploaded image, or a graph that is drawn a line at a time, as in `curve f(x) # the risk`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

from exercises.authoring import definitions
from exercises.authoring.faults import at
from exercises.authoring.template.arrays import numbers_in
from exercises.authoring.template.filling import with_values
from exercises.authoring.template.functions import split_arguments
from exercises.authoring.template.scope import TOO_MUCH, Scope
from exercises.authoring.template.wording import Wording
from exercises.checker.budget import Undecided
from exercises.checker.evaluation import function_of
from exercises.checker.read import Kind
from exercises.checker.wording import code
from exercises.figures import Figure, Point
from exercises.figures.axis import Axis
from exercises.figures.tracing import Trace, clipped, traced
from exercises.kinds.editor import lines_of

MOST_LINES, DESCRIBED_PLACES = 12, 11
_LINE = re.compile(r"(?P<shape>\w+) +(?P<what>.+?)(?: +from +(?P<low>.+?) +to +(?P<high>.+?))?(?: +# +(?P<label>.+))?")
_HOW = "`curve x^2`, `point (1, 2)`, `ring (1, 2)`, `segment (0, 0), (1, 2)`, `vertical 3` or `shade x^2 from 0 to 1`"


def figure_from(written: definitions.Figure, wording: Wording) -> Figure:
    def words(field: str) -> str:
        with at(field):
            return wording.plain(getattr(written, field))

    figure: Figure = {"description": words("description"), "x_label": ""}
    if written.image:
        figure["image"] = written.image
    else:
        figure |= {"x_label": words("x_label") or f"${written.letter}$", "y_label": words("y_label")}
        _Graph(written, wording, figure).finish()
    if written.title:
        with at("title"):
            figure["title"] = wording.filled(written.title)
    return figure


class _Graph:
    def __init__(self, written: definitions.Figure, wording: Wording, figure: Figure) -> None:
        self._scope, self._letter, self._figure = wording.scope, written.letter, figure
        self._curves: list[tuple[str, list[Trace]]] = []
        self._regions: list[tuple[str, Trace]] = []
        self._said: list[str] = []
        with at("across"):
            self._across = _ends(written.across, self._scope)
        with at("up"):
            self._up = _ends(written.up, self._scope) if written.up else None
        with at("draw"):
            if len(lines := lines_of(wording.chosen(written.draw).text)) > MOST_LINES:
                raise ValueError(f"There may be {MOST_LINES} lines at most.")
            for line in lines:
                try:
                    self._draw(line, wording)
                except ValueError as error:
                    cause = TOO_MUCH if isinstance(error, Undecided) and self._scope.budget.left < 0 else error
                    raise ValueError(f"In {code(line)}: {cause}") from None

    def finish(self) -> None:
        figure, (left, right) = self._figure, map(float, self._across)
        dots = [*figure.get("points", []), *figure.get("rings", [])]
        lines = [trace for _, traces in self._curves for trace in traces] + [outline for _, outline in self._regions]
        ticks = Axis.spanning([0, *(y for line in [dots, *lines] for _, y in line)], 0, 1).ticks
        low, high = map(float, self._up or (ticks[0], ticks[-1]))
        places = [*dots, *([mark["x"], low] for mark in figure.get("pins", []))]
        places += [[x, low] for line in lines for x, _ in line]
        if outside := next(((x, y) for x, y in places if not (left <= x <= right and low <= y <= high)), None):
            with at("draw"):
                raise ValueError(f"Something at {outside[0]:g} lies outside the axes. Widen them, or add a condition.")
        figure["window"] = [[left, right], [low, high]]
        figure["regions"] = [[[x, min(max(y, low), high)] for x, y in outline] for _, outline in self._regions]
        named = zip((label for label, _ in self._regions), figure["regions"], strict=True)
        figure.setdefault("notes", []).extend({"text": label, "at": _middle(each)} for label, each in named if label)
        figure["curves"] = [
            {"label": "" if place else label, "points": piece}
            for label, traces in self._curves
            for place, piece in enumerate(piece for trace in traces for piece in clipped(trace, low, high))
        ]
        axes = f"A graph{figure['y_label'] and ' of '}{figure['y_label']} against {figure['x_label']}."
        figure["description"] = figure["description"] or " ".join([axes, *self._said])

    def _draw(self, line: str, wording: Wording) -> None:
        if not (found := _LINE.fullmatch(line)):
            raise ValueError(f"Write something like {_HOW}.")
        shape, what, label, figure = found["shape"], found["what"], wording.plain(found["label"] or ""), self._figure
        stretch = _ends(f"{found['low']}, {found['high']}", self._scope) if found["low"] else self._across
        match shape:
            case "curve":
                self._curves.append((label, traced(function := self._function(what), *stretch)))
                said = f"through {_listed(_samples(function, *stretch))}"
            case "shade":
                sides = [*_arguments(what), "0"][:2]
                upper, lower = (traced(self._function(each), *stretch) for each in sides)
                outline = [point for trace in upper for point in trace]
                outline += [point for trace in reversed(lower) for point in reversed(trace)]
                self._regions.append((label, outline))
                said = "from {:g} to {:g}".format(*map(float, stretch))
            case "segment" if not found["low"]:
                self._curves.append((label, [points := self._points(what)]))
                said = f"through {_listed(points)}"
            case "point" | "ring" if not found["low"]:
                points = self._points(what)
                (figure.setdefault("points", []) if shape == "point" else figure.setdefault("rings", [])).extend(points)
                figure.setdefault("notes", []).extend([{"text": label, "at": points[0]}] if label else [])
                said = f"at {_listed(points)}"
            case "vertical" if not found["low"]:
                figure.setdefault("pins", []).append({"label": label, "x": (x := float(self._scope.number(what)))})
                shape, said = "vertical line", f"at {x:.4g}"
            case _:
                raise ValueError(f"Write something like {_HOW}.")
        self._said.append(f"{'Shading' if shape == 'shade' else f'A {shape}'}{label and f', {label},'} {said}.")

    def _function(self, formula: str) -> Callable[[Fraction], Fraction | None]:
        filled = with_values(formula, Kind.NUMBER, self._scope, {self._letter: "real"})
        return function_of(filled, self._letter, self._scope.budget)

    def _points(self, pairs: str) -> list[Point]:
        """Of pairs such as `(1, a), (2, b)`. A pair of datasets gives a point for each reading."""
        points: list[Point] = []
        for pair in _arguments(pairs):
            sides = _arguments(pair[1:-1]) if pair.startswith("(") and pair.endswith(")") else []
            columns = [numbers_in(self._scope.result(each)) for each in sides]
            if len(columns) != 2 or len(columns[0]) != len(columns[1]):
                raise ValueError("Write a point as `(1, a)`, or two datasets of one size as `(x, y)`.")
            points += [[float(x), float(y)] for x, y in zip(*columns, strict=True)]
        return points


def _arguments(text: str) -> list[str]:
    arguments, end = split_arguments(f"{text})", 0)
    if end <= len(text):
        raise ValueError("A bracket is closed that was not opened.")
    return arguments


def _ends(text: str, scope: Scope) -> Sequence[Fraction]:
    ends = [*map(scope.number, _arguments(text))]
    if len(ends) != 2 or ends[1] - ends[0] <= max(map(abs, [*ends, Fraction(1, 100)])) / 10**6:
        raise ValueError("Give two ends, the lower first, as in `0, 10`.")
    return ends


def _samples(function: Callable[[Fraction], Fraction | None], low: Fraction, high: Fraction) -> Iterator[Point]:
    places = (low + (high - low) * step / (DESCRIBED_PLACES - 1) for step in range(DESCRIBED_PLACES))
    return ([float(x), float(y)] for x in places if (y := function(x)) is not None and abs(y) < 10**16)


def _middle(outline: Sequence[Point]) -> Point:
    return [sum(point[side] for point in outline) / len(outline) for side in (0, 1)]


def _listed(points: Iterable[Point]) -> str:
    return ", ".join(f"({x:.4g}, {y:.4g})" for x, y in points)

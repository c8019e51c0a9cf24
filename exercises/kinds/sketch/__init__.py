"""A curve that is drawn through points. The key and each mistake are formulas, whose properties it must have."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NotRequired

from exercises.checker import Reading, preview, read
from exercises.checker.budget import Budget
from exercises.checker.evaluation import function_of
from exercises.checker.read import Formula
from exercises.figures import Figure
from exercises.kinds.kind import Kind, Marking, OnPaper
from exercises.kinds.part import Mistake, Part
from exercises.kinds.sketch.drawing import described, empty_axes, figure_of, traced
from exercises.kinds.sketch.editing import EDITOR
from exercises.kinds.sketch.graph import Graph, graph_of_key, graph_of_sketch, share_of
from exercises.kinds.sketch.points import Axes, as_text, decimal, points_in
from exercises.kinds.sketch.properties import ACROSS, PROPERTIES, ROUNDED, wrong_height
from exercises.kinds.tasks import BY_HAND, Essay, Task
from exercises.verdicts import Verdict

MOST_MARKED = 8


class SketchPart(Part):
    axes: Axes
    judged: NotRequired[list[str]]  # names of `PROPERTIES`


class Sketch(Kind):
    part: SketchPart
    open_fields = ("axes",)
    editor = EDITOR
    on_paper = OnPaper(None, "Draw it on the axes, and ring any corners.")
    key_syntax = read.Kind.EXPRESSION
    guidance = "Or type its points: (0, 4), (2, 1) corner, (5, 3). The curve turns only at a point."
    key_heading = "The graph of"

    @property
    def figures(self) -> Sequence[Figure]:
        return [empty_axes(self.part["axes"])]

    @property
    def key_figures(self) -> Sequence[Figure]:
        figure = figure_of(self._graph(self.part["key"]), self.part["axes"], f"A right sketch. {self._facts}")
        return [{**figure, "title": "A right sketch"}]

    @property
    def terms(self) -> object:
        axes = self.part["axes"]
        return super().terms, axes["across"], axes["up"], axes["marked"]

    @property
    def judged_by(self) -> object:
        return self.part["key"], set(self.part.get("judged", []))

    def read(self, text: str) -> Reading:
        try:
            points = points_in(text, self.part["axes"])
        except ValueError as error:
            return Reading(message=str(error))
        return Reading(r",\ ".join(each.place + r"\text{ corner}" * each.is_corner for each in points))

    def matches(self, text: str, answer: Formula) -> bool:
        return not self.read(text).message and not any(self._failures(text, answer))

    def judge(self, text: str) -> Marking:
        reading = self.read(text)
        if reading.message:
            return Marking(Verdict.INVALID, reading.message)
        if failure := next(self._failures(text, self.part["key"]), None):
            return Marking(Verdict.INCORRECT, failure["feedback"], reading.read_as, mistake=failure["id"])
        return Marking(Verdict.CORRECT, read_as=reading.read_as)

    def drawn(self, text: str) -> Figure | None:
        if self.read(text).message:
            return None
        points = points_in(text, axes := self.part["axes"])
        return figure_of(Graph.through(points, axes), axes, f"A sketch through {as_text(points)}.", points)

    def typeset(self, answer: str) -> str:
        return preview({"kind": "expression", "symbols": self.part["symbols"]}, answer).read_as

    def pattern(self, text: str, read_as: str, readings: int) -> None:
        """Every wrong sketch is a named mistake already."""

    def key_in_words(self) -> str:
        judged = [PROPERTIES[name].in_words for name in self.part.get("judged", [])]
        judged += ["its marked heights"] if self.part["axes"]["marked"] else []
        return f"{self.worked()} Judge only {'; '.join(judged)}."

    def worked(self) -> str:
        return f"The graph of {self.in_words(self.part['key'])}. {self._facts}"

    def mistake_in_words(self, answer: str) -> str:
        return f"The graph of {self.in_words(answer)}"

    def lms_task(self, *, many_boxes: bool) -> Task:
        instruction = "Describe the graph, with its corners and turns, or add a picture."
        return Essay(instruction=instruction, change=BY_HAND, loose=self.part["mistakes"])

    def example(self, answer: str) -> str:
        return as_text(traced(self._graph(answer), self.part["axes"]))

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        axes, judged = self.part["axes"], self.part.get("judged", [])
        if not judged and not axes["marked"]:
            yield "nothing of it is judged."
        true, marked = self._graph(self.part["key"]), [share_of(axes["across"], x) for x in axes["marked"]]
        if len(marked) > MOST_MARKED or not all(0 <= x <= 1 and 0 <= true.height(x) <= 1 for x in marked):
            yield f"it may mark up to {MOST_MARKED} places, at which the curve must be within the axes."
        if true.ys.min() < -1e-6 and {"lowest", "least"} & {*judged}:
            yield "its curve is lowest below the axes."
        if "corners" in judged and any(b.x - a.x < ACROSS - 1e-6 for a, b in pairwise(true.corners)):
            yield "two of its corners are too close for a finger. Shorten the horizontal axis."

    @property
    def _facts(self) -> str:
        return described(self._graph(self.part["key"]), self.part["axes"])

    def _graph(self, answer: Formula) -> Graph:
        (symbol,), axes = self.part["symbols"], self.part["axes"]
        if isinstance(answer, str):
            return graph_of_key(answer, symbol, *axes["across"], *axes["up"])
        return Graph.of(function_of(answer, symbol, Budget()), axes)  # it holds a student's earlier answers

    def _failures(self, text: str, answer: Formula) -> Iterator[Mistake]:
        axes = self.part["axes"]
        mine, true = graph_of_sketch(text, *axes["across"], *axes["up"]), self._graph(answer)
        for name in self.part.get("judged", []):
            if feedback := PROPERTIES[name].fault(mine, true):
                id = "kinks-rounded" if feedback == ROUNDED else f"sketch-{name}"
                yield {"id": id, "answer": text, "feedback": feedback}
        for x in axes["marked"]:
            if wrong_height(mine, true, share_of(axes["across"], x)):
                feedback = f"You gave the curve the wrong height at a marked place. Look again at ${decimal(x)}$."
                yield {"id": "sketch-height", "answer": text, "feedback": feedback}


KIND = Sketch

"""One number, dragged on a figure or typed. The key and each mistake are the stretches in which it may land."""

import re
from collections.abc import Sequence
from dataclasses import replace

from exercises.checker import Reading, Spec, matches
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node
from exercises.figures import Figure
from exercises.kinds.bands import bands
from exercises.kinds.drag.making import EDITOR, Handle
from exercises.kinds.kind import Kind, OnPaper
from exercises.kinds.part import Part
from exercises.kinds.shared.numbers import as_decimal, middle_of, number_reading, number_tree
from exercises.kinds.shared.slips.numbers import is_slip_in_set
from exercises.kinds.tasks import Task, in_one_box

TYPED_NOT_DRAGGED = "Students type the number under the figure, and cannot drag."


class DragPart(Part):
    handle: Handle


class Drag(Kind):
    part: DragPart
    open_fields = ("handle",)
    editor = EDITOR
    on_paper = OnPaper("short", "Draw it on the figure, and write its value.")
    guidance = "Drag the ring, use the slider, or type a number."

    @property
    def figures(self) -> Sequence[Figure]:
        figure = self.part["handle"]["figure"].copy()
        if any(pivot := self.part["handle"].get("pivot", [])):  # the origin needs no mark
            figure["rings"] = [*figure.get("rings", []), pivot]
            figure["notes"] = [*figure.get("notes", []), {"text": "pivot", "at": pivot}]
        return [figure]

    def read(self, text: str) -> Reading:
        return number_reading(text)

    def matches(self, text: str, answer: Formula) -> bool:
        return matches(_stretch(answer), self.value(text) or "")

    def value(self, text: str) -> Node | None:
        return None if self.read(text).message else number_tree(text)

    def is_slip_for(self, text: str, answer: Formula) -> bool:
        stretch = _stretch(answer)
        return is_slip_in_set(stretch.read(number_tree(text)).spans, stretch.right_answer.spans)

    def typeset(self, answer: str) -> str:
        return re.sub(r"\d+/\d+", lambda fraction: as_decimal(fraction[0]), answer)

    def pattern(self, text: str, read_as: str, readings: int) -> None:
        """A place that was judged by eye has no slip of arithmetic to be grouped by."""

    def key_in_words(self) -> str:
        return f"Any value in {self.in_words(self.part['key'])}."

    def lms_task(self, *, many_boxes: bool) -> Task:
        task = in_one_box(self.part, lambda answer: bands(_stretch(answer)))
        instruction = "The figure does not move: type the value as a decimal."
        return replace(task, instruction=instruction, change=f"{TYPED_NOT_DRAGGED} {task.change}".strip())

    def example(self, answer: str) -> str:
        return middle_of(answer)


def _stretch(key: Formula) -> Spec:
    return Spec.of({"kind": "set", "match": "any", "places": "exact", "key": key})


KIND = Drag

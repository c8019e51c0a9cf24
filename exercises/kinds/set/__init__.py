"""A set of numbers, such as an interval: either the whole of it, or any one member."""

from typing import NotRequired

from exercises.checker import Spec, read
from exercises.checker.evaluation import Values
from exercises.checker.read import Answer
from exercises.kinds.bands import Band, bands, with_margin
from exercises.kinds.editor import Draft, Editor, Field
from exercises.kinds.kind import OnPaper
from exercises.kinds.part import Part
from exercises.kinds.shared.checked import Checked, CheckedPart, authored
from exercises.kinds.shared.numbers import middle_of
from exercises.kinds.shared.patterns import number_pattern
from exercises.kinds.shared.slips.numbers import is_slip_in_set
from exercises.kinds.tasks import Task, in_one_box


class SetPart(CheckedPart):
    match: NotRequired[str]  # `any`, if one member will do


def _authored(draft: Draft) -> Part:
    symbols = draft.symbols()
    return authored(
        draft,
        lambda formula: draft.minimisers(formula) or draft.formula(formula, read.Kind.SET, symbols),
        lambda: [],
        symbols=symbols,
        places=draft.places,
        match="any" if draft.written.any_member else None,
    )


class Set(Checked):
    part: SetPart
    open_fields = ("form", "match")
    editor = Editor(
        "Set or interval",
        _authored,
        ("key", "mistakes", "label", "symbols"),
        {"any_member": Field("Any one member of the set is right", False)},
    )
    on_paper = OnPaper("short")
    printed_label = ""

    @property
    def _takes_member(self) -> bool:
        return self.part.get("match") == "any"

    def corrected_key(self, formula: str, values: Values) -> str:
        self.spec(formula)  # raises if it is unreadable; the old key is no answer where one member is wanted
        return formula

    def is_slip(self, mine: Answer, right: Spec) -> bool:
        return is_slip_in_set(mine.spans, right.right_answer.spans)

    @property
    def guidance(self) -> str:
        return super().guidance if self._takes_member else "Such as 4, or {2, 5}, or [3, 4], or none."

    def pattern(self, text: str, read_as: str, readings: int) -> str | None:
        return number_pattern(read_as, self.part["key"], readings)

    def key_in_words(self) -> str:
        key = self.part["key"]
        right = self._bands(key)
        if len(right) > 1 or any(band.is_stretch for band in right):
            return f"Any one value in {self.in_words(key)}."
        return (right and with_margin(self.typeset(key), *right)) or self.in_words(key)

    def lms_task(self, *, many_boxes: bool) -> Task:
        if self._bands(self.part["key"]):
            return in_one_box(self.part, self._bands)
        return super().lms_task(many_boxes=many_boxes)

    def example(self, answer: str) -> str:
        return middle_of(answer) if self._takes_member else answer

    def _bands(self, answer: str) -> list[Band]:
        return bands(self.spec(answer)) if self._takes_member else []


KIND = Set

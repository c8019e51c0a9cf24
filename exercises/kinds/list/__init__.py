"""A list of numbers: either one certain list, or any list `y` that meets the key's conditions."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NotRequired

from exercises.checker import Reading, Spec, matches
from exercises.checker.evaluation import Values, evaluate, holds
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node, branch
from exercises.checker.read.trees import members
from exercises.kinds.bands import bands
from exercises.kinds.kind import Kind, Marking, OnPaper
from exercises.kinds.list.editing import EDITOR, NONE
from exercises.kinds.part import Condition, Part
from exercises.kinds.shared.numbers import number_reading, number_tree
from exercises.kinds.shared.patterns import number_pattern
from exercises.kinds.shared.slips.numbers import float_of, is_slip_in_list
from exercises.kinds.tasks import BY_HAND, Box, Essay, Task, among_mistakes, in_boxes
from exercises.verdicts import Verdict

LONGEST_LIST = 1000  # characters
LARGEST_ENTRY = 10**12  # as a numerator or a denominator, which also keeps out irrational numbers
_NONE = re.compile(r"(?i)\s*(none|impossible|no such( \w+)*|there is none)\.?\s*")
_WRAPPED = re.compile(r"\\?[\[{](.*?)\\?[]}]|\(([^()]*[,; ][^()]*)\)", re.DOTALL)


class ListPart(Part):
    length: list[int]  # the fewest and the most numbers
    conditions: NotRequired[list[Condition]]  # with these, the key is one example, or `none` if there is no such list
    known: NotRequired[dict[str, list[str]]]  # other series that the conditions name


class List(Kind):
    part: ListPart
    open_fields = ("length",)
    editor = EDITOR
    on_paper = OnPaper("long")
    guidance = "Numbers, with commas between them."

    @property
    def conditions(self) -> Sequence[Condition]:
        return self.part.get("conditions", ())

    @property
    def terms(self) -> object:
        return super().terms, self.part["length"]

    def read(self, text: str) -> Reading:
        if len(text) > LONGEST_LIST:
            return Reading(message=f"A list may have {LONGEST_LIST} characters at most.")
        if _NONE.fullmatch(text):
            return Reading(r"\text{none}")
        entries = [number_reading(entry) for entry in _entries_in(text)]
        for place, entry in enumerate(entries, start=1):
            if entry.message:
                return Reading(message=f"In number {place} of your list: {entry.message}")
        read_as = r",\ ".join(entry.read_as for entry in entries)
        fewest, most = self.part["length"]
        if fewest <= len(entries) <= most:
            return Reading(read_as)
        wanted = fewest if fewest == most else f"{fewest} to {most}"
        return Reading(read_as, f"Give {wanted} numbers with commas between them. This has {len(entries)}.")

    def matches(self, text: str, answer: Formula) -> bool:
        if (says_none := bool(_NONE.fullmatch(text))) or answer == NONE:
            return says_none and answer == NONE
        wanted, given = self._specs(answer), _entries_in(text)
        return len(wanted) == len(given) and all(map(matches, wanted, given))

    def judge(self, text: str) -> Marking:
        says_none = _NONE.fullmatch(text)
        marking = self._by_conditions(text) if "conditions" in self.part and not says_none else super().judge(text)
        if marking.verdict == Verdict.INCORRECT and says_none:
            return Marking(Verdict.INCORRECT, "There is such a list.", marking.read_as)
        return marking

    def value(self, text: str) -> Node | None:
        if _NONE.fullmatch(text) or self.read(text).message:
            return None
        first, *others = map(number_tree, _entries_in(text))
        return branch("items", "," * len(others), (first, *others)) if others else first

    def is_slip_for(self, text: str, answer: Formula) -> bool:
        mine, right = (
            [float_of(Spec.of({"kind": "number", "key": entry}).right_answer.value) for entry in _entries(each)]
            for each in (text, answer)
        )
        return is_slip_in_list(mine, right)

    @property
    def key_heading(self) -> str:
        return "For example" if self._key_is_example else "Key"

    def pattern(self, text: str, read_as: str, readings: int) -> str | None:
        return number_pattern(read_as, self.part["key"], readings)

    def key_in_words(self) -> str:
        if self._key_is_example:
            return f"Any list that does what is asked, such as {self.in_words(self.part['key'])}."
        return super().key_in_words()

    def lms_task(self, *, many_boxes: bool) -> Task:
        if "conditions" in self.part:
            return Essay(change=BY_HAND)
        if many_boxes and len(set(self.part["length"])) == 1 and self.part["key"] != NONE:
            return in_boxes([Box(bands(spec)) for spec in self._specs(self.part["key"])], self.part["mistakes"])
        return among_mistakes(self.part, self.preview)

    @property
    def _key_is_example(self) -> bool:
        return "conditions" in self.part and self.part["key"] != NONE

    def _specs(self, answer: Formula) -> list[Spec]:
        return [Spec.of({**self.part, "kind": "number", "key": entry}) for entry in _entries(answer)]

    def _by_conditions(self, text: str) -> Marking:
        reading = self.read(text)
        if reading.message:
            return Marking(Verdict.INVALID, reading.message, reading.read_as)
        known = {name: [Fraction(value) for value in series] for name, series in self.part.get("known", {}).items()}
        try:
            values: Values = {**known, "y": [*map(_exact, _entries_in(text))]}
            failed = next((each for each in self.conditions if not holds(each["holds"], values)), None)
        except ValueError as error:
            return Marking(Verdict.INVALID, str(error), reading.read_as)
        if failed:
            return Marking(Verdict.INCORRECT, failed["feedback"], reading.read_as, mistake=failed["id"])
        return Marking(Verdict.CORRECT, read_as=reading.read_as)


def _entries_in(text: str) -> list[str]:
    """Parts a list by semicolons if there are any, so that a comma can be a decimal point; else by commas or spaces."""
    text = text.rpartition("=")[2].strip()
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2] or ""
    text = re.sub(r"[,;]?\s+and\s+", "; " if ";" in text else ", " if "," in text else " ", text).strip(" ,;")
    return [entry.strip() for entry in text.split(";" if ";" in text else "," if "," in text else None)]


def _entries(answer: Formula) -> Sequence[Formula]:
    return _entries_in(answer) if isinstance(answer, str) else members(answer.bare)


def _exact(number: str) -> Fraction:
    value = evaluate(number_tree(number), {})
    if value is None or max(abs(value.numerator), value.denominator) > LARGEST_ENTRY:
        raise ValueError("Use whole numbers, decimals or fractions, of at most twelve digits.")
    return value


KIND = List

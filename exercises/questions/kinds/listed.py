"""A list of numbers: either one certain list, or any list that meets the key's conditions."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from exercises.checker import Reading, Spec, matches
from exercises.checker.evaluation import Values, evaluate, holds
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node, branch
from exercises.checker.read.trees import members
from exercises.questions.kinds.kind import Kind, Marking
from exercises.questions.kinds.typed import number_reading, number_tree
from exercises.questions.model import PartKey
from exercises.questions.slips.numbers import float_of, is_slip_in_list

NONE = "none"
LONGEST_LIST = 1000  # characters
LARGEST_ENTRY = 10**12  # as a numerator or a denominator, which also keeps out irrational numbers
_NONE = re.compile(r"(?i)\s*(none|impossible|no such( \w+)*|there is none)\.?\s*")
_WRAPPED = re.compile(r"\\?[\[{](.*?)\\?[]}]|\(([^()]*[,; ][^()]*)\)", re.DOTALL)


def entries_in(text: str) -> list[str]:
    """Parted by semicolons if there are any, so that a comma can be a decimal point; else by commas or spaces."""
    text = text.rpartition("=")[2].strip()
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2] or ""
    text = re.sub(r"[,;]?\s+and\s+", "; " if ";" in text else ", " if "," in text else " ", text).strip(" ,;")
    return [entry.strip() for entry in text.split(";" if ";" in text else "," if "," in text else None)]


def _entries(answer: Formula) -> Sequence[Formula]:
    return entries_in(answer) if isinstance(answer, str) else members(answer.bare)


class Listed(Kind):
    @cached_property
    def entries(self) -> list[Reading]:
        return [number_reading(entry) for entry in entries_in(self.response)]

    @property
    def says_none(self) -> bool:
        return bool(_NONE.fullmatch(self.response))

    def reading(self) -> Reading:
        if len(self.response) > LONGEST_LIST:
            return Reading(message=f"A list may have {LONGEST_LIST} characters at most.")
        if self.says_none:
            return Reading(r"\text{none}")
        for place, entry in enumerate(self.entries, start=1):
            if entry.message:
                return Reading(message=f"In number {place} of your list: {entry.message}")
        read_as = r",\ ".join(entry.read_as for entry in self.entries)
        fewest, most = self.part["length"]
        if fewest <= len(self.entries) <= most:
            return Reading(read_as)
        wanted = fewest if fewest == most else f"{fewest} to {most}"
        return Reading(read_as, f"Give {wanted} numbers with commas between them. This has {len(self.entries)}.")

    def matches(self, answer: Formula) -> bool:
        if self.says_none or answer == NONE:
            return self.says_none and answer == NONE
        wanted = [Spec.of({**self.part, "kind": "number", "key": entry}) for entry in _entries(answer)]
        given = entries_in(self.response)
        return len(wanted) == len(given) and all(map(matches, wanted, given))

    def value(self) -> Node | None:
        if self.says_none or self.reading().message:
            return None
        first, *others = map(number_tree, entries_in(self.response))
        return branch("items", "," * len(others), (first, *others)) if others else first

    def is_slip_for(self, answer: Formula) -> bool:
        mine, right = (
            [float_of(Spec.of({"kind": "number", "key": entry}).right_answer.value) for entry in _entries(text)]
            for text in (self.response, answer)
        )
        return is_slip_in_list(mine, right)

    def judge(self, key: PartKey) -> Marking:
        marking = super().judge(key) if "conditions" not in key or self.says_none else self._by_conditions(key)
        if marking.verdict == "incorrect" and self.says_none:
            return Marking("incorrect", "There is such a list.", marking.read_as)
        return marking

    def _by_conditions(self, key: PartKey) -> Marking:
        reading = self.reading()
        if reading.message:
            return Marking("invalid", reading.message, reading.read_as)
        known = {name: [Fraction(value) for value in series] for name, series in key.get("known", {}).items()}
        try:
            values: Values = {**known, "y": [*map(_exact, entries_in(self.response))]}
            failed = next((each for each in key["conditions"] if not holds(each["holds"], values)), None)
        except ValueError as error:
            return Marking("invalid", str(error), reading.read_as)
        if failed:
            return Marking("incorrect", failed["feedback"], reading.read_as, mistake=failed["id"])
        return Marking("correct", read_as=reading.read_as)


def _exact(number: str) -> Fraction:
    value = evaluate(number_tree(number), {})
    if value is None or max(abs(value.numerator), value.denominator) > LARGEST_ENTRY:
        raise ValueError("Use whole numbers, decimals or fractions, of at most twelve digits.")
    return value

"""Prose, which only a person can mark."""

import re
from typing import Any

from exercises.checker import Reading
from exercises.checker.read import Formula
from exercises.kinds.editor import Editor
from exercises.kinds.kind import Kind, Marking, OnPaper
from exercises.kinds.tasks import BY_HAND, Essay, Task
from exercises.verdicts import Verdict


def _check_key(written: Any) -> None:
    if written.key or written.mistakes:
        raise ValueError("Staff mark a written part, so it has no key and no mistakes.")


class Written(Kind):
    editor = Editor("Written, marked by staff", lambda draft: draft.part("", []), (), check_key=_check_key)
    on_paper = OnPaper(None)
    is_marked_by_hand = True
    weight = 2
    key_heading = ""

    def read(self, text: str) -> Reading:
        return Reading()

    def matches(self, text: str, answer: Formula) -> bool:
        return False

    def judge(self, text: str) -> Marking:
        return Marking(Verdict.UNMARKED)

    def as_posted(self, text: str) -> str:
        return re.sub(r"\r\n?", "\n", text)

    def pattern(self, text: str, read_as: str, readings: int) -> None:
        """Prose is not grouped."""

    def key_in_words(self) -> str:
        return "Mark this by hand."

    def lms_task(self, *, many_boxes: bool) -> Task:
        return Essay(change=BY_HAND)

    def ways_to_enter(self, answer: str) -> list[str]:
        return []


KIND = Written

"""Puts a lesson's page together. All that is the same for every reader is rendered once."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from exercises.lessons import Ask, Lesson, content_of
from exercises.questions.marking import Marking
from lossquiz.lessons.services import Progress

_GAP = "<!-- the reader's own -->"


@dataclass(frozen=True)
class Asked:
    """One question as this reader sees it."""

    ask: Ask
    text: str
    marking: Marking | None
    passage: str  # the title of the one to read again
    problem: str  # why the text was not taken

    @property
    def picked(self) -> str:
        return next((each["text"] for each in self.ask.part["choices"] if each["id"] == self.text), self.text)


def asked(progress: Progress, question: str, unsaved: str = "", problem: str = "") -> Asked:
    lesson, marking = progress.lesson, None if problem else progress.marking(question)
    text = progress.notes[question].text if marking else unsaved
    passage = lesson.headings.get(marking.mistake, "") if marking else ""
    return Asked(content_of(lesson).asks[question], text, marking, passage, problem)


def body(progress: Progress, refused: Asked | None = None) -> list[dict[str, Any]]:
    """Finished HTML, each piece followed by a question or the prediction's outcome, until the last."""
    lesson = progress.lesson
    own = {id: asked(progress, id) for id in content_of(lesson).asks}
    own |= {refused.ask.part["id"]: refused} if refused else {}
    gaps = [
        {"template": f"lessons/{block.kind}.html", "asked": own[block.value.part["id"]]}
        for section in content_of(lesson).sections
        for block in section.blocks
        if isinstance(block.value, Ask)
    ]
    return [{"html": html, **gap} for html, gap in zip(_shared(lesson), [*gaps, {}], strict=True)]


@cache
def _shared(lesson: Lesson) -> list[SafeString]:
    page = render_to_string("lessons/text.html", {"content": content_of(lesson), "gap": mark_safe(_GAP)})
    return [mark_safe(piece) for piece in page.split(_GAP)]

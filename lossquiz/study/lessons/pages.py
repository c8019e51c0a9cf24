"""Puts a lesson's page together. All that is the same for every reader is rendered once."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from exercises.lessons import Ask, Lesson, content_of
from lossquiz.answering.boxes import Box
from lossquiz.study.lessons.services import Progress

_GAP = "<!-- the reader's own -->"


@dataclass(frozen=True)
class Asked:
    """One question as this reader sees it."""

    ask: Ask
    box: Box
    passage: str  # the title of the one that clears up their mistake
    problem: str  # why their text was not taken

    @property
    def picked(self) -> str:
        return "".join(each["text"] for each in self.ask.part["choices"] if each["id"] in self.box.picked)


def asked(progress: Progress, question: str, unsaved: str = "", problem: str = "") -> Asked:
    ask, marking = content_of(progress.lesson).asks[question], None if problem else progress.marking(question)
    if marking is None:
        return Asked(ask, Box(ask.part, unsaved), "", problem)
    box = Box(ask.part, progress.notes[question].text, feedback=marking)
    return Asked(ask, box, progress.lesson.headings.get(marking.mistake, ""), "")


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

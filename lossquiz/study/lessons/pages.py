"""Puts a lesson's page together. All that is the same for every reader is rendered once."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from exercises.lessons import Lesson, LessonQuestion, content_of
from exercises.questions.model import without_key
from lossquiz.answering.boxes import Box
from lossquiz.study.lessons.progress import LessonProgress, marking_of

_GAP = "<!-- the reader's own -->"


@dataclass
class LessonBox(Box):
    feedback_template = "lessons/feedback.html"

    why: str = ""  # the answer, explained
    heading: str = ""  # of the passage that clears up the reader's mistake
    problem: str = ""  # why their text was refused


def box_for(progress: LessonProgress, question: str, unsaved: str = "", problem: str = "") -> LessonBox:
    lesson, note = progress.lesson, progress.notes.get(question)
    ask = content_of(lesson).asks[question]
    if problem or note is None:
        return LessonBox(without_key(ask.part), unsaved, why=ask.why, problem=problem)
    marking = marking_of(lesson, question, note.text)
    heading = lesson.headings.get(marking.mistake, "")
    return LessonBox(without_key(ask.part), note.text, note.text, marking, why=ask.why, heading=heading)


def body(progress: LessonProgress, refused: LessonBox | None = None) -> list[dict[str, Any]]:
    """The lesson as pieces of finished HTML, with a question or the prediction's outcome between each two."""
    lesson = progress.lesson
    boxes = {id: box_for(progress, id) for id in content_of(lesson).asks}
    boxes |= {refused.part["id"]: refused} if refused else {}
    gaps = [
        {"template": f"lessons/{block.kind}.html", "box": boxes[block.value.part["id"]]}
        for section in content_of(lesson).sections
        for block in section.blocks
        if isinstance(block.value, LessonQuestion)
    ]
    return [{"html": html, **gap} for html, gap in zip(_shared(lesson), [*gaps, {}], strict=True)]


@cache
def _shared(lesson: Lesson) -> list[SafeString]:
    page = render_to_string("lessons/text.html", {"content": content_of(lesson), "gap": mark_safe(_GAP)})
    return [mark_safe(piece) for piece in page.split(_GAP)]

"""Answering a lesson's questions, and how far a reader has got. Anybody who may open a lesson may do both."""

from dataclasses import dataclass
from functools import lru_cache

from exercises.lessons import PREDICTION, Lesson, content_of, lessons
from exercises.questions.marking import Marking, mark
from lossquiz.core.refusal import Refusal
from lossquiz.study.lessons.notebooks import Note, Notebook, Notes

LONGEST_ANSWER = 500


@dataclass(frozen=True)
class Progress:
    lesson: Lesson
    notes: Notes

    @property
    def unsolved(self) -> list[str]:
        return [id for id in self.lesson.asked if not (id in self.notes and self.notes[id].solved)]

    @property
    def solved(self) -> int:
        return len(self.lesson.asked) - len(self.unsolved)

    @property
    def state(self) -> str:
        return "complete" if not self.unsolved else "started" if self.notes else "new"

    def marking(self, question: str) -> Marking | None:
        return _marked(self.lesson, question, self.notes[question].text) if question in self.notes else None


def progress(notebook: Notebook) -> list[Progress]:
    by_lesson = notebook.read()
    return [Progress(lesson, by_lesson.get(lesson.slug, {})) for lesson in lessons()]


def progress_in(notebook: Notebook, lesson: Lesson) -> Progress:
    return Progress(lesson, notebook.read().get(lesson.slug, {}))


def answer(notebook: Notebook, lesson: Lesson, question: str, text: str) -> Progress:
    """A question stays solved once it has been answered rightly, so that trying other answers costs nothing."""
    _check(text)
    marking, notes = _marked(lesson, question, text), progress_in(notebook, lesson).notes
    if question == PREDICTION and marking.verdict == "invalid":
        raise Refusal("Pick one of the options.")
    note = Note(text, marking.verdict == "correct" or (question in notes and notes[question].solved))
    notebook.write(lesson.slug, question, note)
    return Progress(lesson, notes | {question: note})


def _check(text: str) -> None:
    if not text.strip():
        raise Refusal("Give an answer first.")
    if len(text) > LONGEST_ANSWER:
        raise Refusal(f"An answer may have at most {LONGEST_ANSWER} characters.")
    if "\0" in text:  # which PostgreSQL cannot store
        raise Refusal("That answer holds a hidden null character. Type it afresh.")


@lru_cache(2048)  # a page shows its answers' feedback every time, and most readers give the same few
def _marked(lesson: Lesson, question: str, text: str) -> Marking:
    return mark([content_of(lesson).asks[question].part], {question: text})[question]

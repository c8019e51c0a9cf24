"""How far a reader has got in a lesson, and what an answer does to that."""

from dataclasses import dataclass
from functools import lru_cache

from exercises.lessons import PREDICTION, Lesson, content_of
from exercises.questions.marking import Marking, mark
from exercises.verdicts import Verdict
from lossquiz.core.refusal import Refusal
from lossquiz.study.store import Note, Notes, Store

_LONGEST_CACHED = 500


@dataclass(frozen=True)
class LessonProgress:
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


def progress_in(store: Store, lesson: Lesson) -> LessonProgress:
    return LessonProgress(lesson, store.notes().get(lesson.slug, {}))


def answer(store: Store, lesson: Lesson, question: str, text: str) -> LessonProgress:
    """Stores an answer. A question stays solved once it has been, so that trying other answers costs nothing."""
    verdict, notes = marking_of(lesson, question, text).verdict, progress_in(store, lesson).notes
    if question == PREDICTION and verdict == Verdict.INVALID:
        raise Refusal("Pick one of the options.")
    note = Note(text, verdict == Verdict.CORRECT or (question in notes and notes[question].solved))
    store.save_note(lesson.slug, question, note)
    return LessonProgress(lesson, notes | {question: note})


def marking_of(lesson: Lesson, question: str, text: str) -> Marking:
    """Marks an answer, from a cache if it is short: a page shows its feedback each time, and most answers are alike."""
    return (_marked if len(text) <= _LONGEST_CACHED else _marked.__wrapped__)(lesson, question, text)


@lru_cache(2048)
def _marked(lesson: Lesson, question: str, text: str) -> Marking:
    return mark([content_of(lesson).asks[question].part], {question: text})[question]

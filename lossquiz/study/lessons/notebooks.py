"""Where a reader's answers are kept: with their account, or for a visitor, in their session."""

from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from lossquiz.accounts.models import User
from lossquiz.study.lessons.models import Answer


class Note(NamedTuple):
    text: str
    solved: bool


Notes = dict[str, Note]  # by question


class AccountNotebook:
    def __init__(self, user: User) -> None:
        self.user, self.answers = user, Answer.objects.filter(user=user)

    def read(self) -> dict[str, Notes]:
        by_lesson: dict[str, Notes] = {}
        for slug, question, text, solved in self.answers.values_list("lesson", "question", "text", "solved"):
            by_lesson.setdefault(slug, {})[question] = Note(text, solved)
        return by_lesson

    def write(self, slug: str, question: str, note: Note) -> None:
        Answer.objects.update_or_create(user=self.user, lesson=slug, question=question, defaults=note._asdict())

    def erase(self, slug: str) -> None:
        self.answers.filter(lesson=slug).delete()


class VisitorNotebook:
    KEY = "lessons"

    def __init__(self, session: SessionBase) -> None:
        self.session = session

    def read(self) -> dict[str, Notes]:
        stored = self.session.get(self.KEY, {})
        return {slug: {question: Note(*note) for question, note in notes.items()} for slug, notes in stored.items()}

    def write(self, slug: str, question: str, note: Note) -> None:
        by_lesson = self.read()
        by_lesson.setdefault(slug, {})[question] = note
        self.session[self.KEY] = by_lesson

    def erase(self, slug: str) -> None:
        if slug in self.read():
            self.session[self.KEY] = {other: notes for other, notes in self.read().items() if other != slug}


Notebook = AccountNotebook | VisitorNotebook


def notebook_of(request: HttpRequest) -> Notebook:
    """What somebody answered just before signing in goes with them, unless they had solved that question already."""
    visitors = VisitorNotebook(request.session)
    if not isinstance(request.user, User):
        return visitors
    own = AccountNotebook(request.user)
    for slug, notes in visitors.read().items():
        solved = {question for question, note in own.read().get(slug, {}).items() if note.solved}
        for question in notes.keys() - solved:
            own.write(slug, question, notes[question])
        visitors.erase(slug)
    return own

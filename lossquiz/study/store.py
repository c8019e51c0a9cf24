"""Keeps a learner's progress: in the database for an account, and in one signed cookie for a visitor.

A view gets the right store from `with_store`, and need not know which it is.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, astuple
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

from lossquiz.accounts.models import User
from lossquiz.accounts.visitors import View
from lossquiz.core.refusal import Refusal
from lossquiz.study.cards.access import OpenDeck
from lossquiz.study.cards.reviews import ScheduledReviews, SinglePass
from lossquiz.study.models import Answer, Round
from lossquiz.study.practice.tickets import Ticket
from lossquiz.study.practice.work import Work

COOKIE = "study"
LONGEST_COOKIE = 3800  # a browser drops the whole of a longer one
ROOM_FOR_LESSONS = 2400  # of that, so that the decks and a practice question always fit


class Note(NamedTuple):
    """The latest answer to one question of a lesson."""

    text: str
    solved: bool  # by this answer or an earlier one


Notes = dict[str, Note]  # by question


class AccountStore:
    def __init__(self, user: User) -> None:
        self.user = user

    def notes(self) -> dict[str, Notes]:
        """The answers in every lesson, by its slug."""
        found: dict[str, Notes] = {}
        for row in Answer.objects.filter(user=self.user):
            found.setdefault(row.lesson, {})[row.question] = Note(row.text, row.solved)
        return found

    def save_note(self, lesson: str, question: str, note: Note) -> None:
        Answer.objects.update_or_create(note._asdict(), user=self.user, lesson=lesson, question=question)

    def clear_lesson(self, lesson: str) -> None:
        Answer.objects.filter(user=self.user, lesson=lesson).delete()

    def work(self, ticket: Ticket) -> Work:
        row = Round.objects.filter(user=self.user, nonce=ticket.nonce).first()
        return Work(**row.work) if row else Work()

    def save_work(self, ticket: Ticket, work: Work) -> None:
        fields = {"ticket": ticket.signed, "family": ticket.family, "level": ticket.level, "work": asdict(work)}
        Round.objects.update_or_create(fields, user=self.user, nonce=ticket.nonce)

    def unfinished(self) -> str | None:
        """The signed ticket of the last practice question, if it was left open."""
        last = Round.objects.filter(user=self.user).order_by("pk").last()
        return last.ticket if last and not last.work["finished"] else None

    def reviews(self, deck: OpenDeck) -> ScheduledReviews:
        return ScheduledReviews(self.user, deck)


class VisitorStore:
    """Keeps what `AccountStore` does in a cookie, but only the latest practice question, and no schedule for cards."""

    def __init__(self, cookie: str) -> None:
        self.state: dict[str, Any] = {"lessons": {}, "decks": {}}  # and `ticket` and `work`, once there is practice
        with suppress(signing.BadSignature):
            self.state = signing.loads(cookie, salt=COOKIE, max_age=settings.SESSION_COOKIE_AGE)

    @property
    def ticket(self) -> Ticket | None:
        return Ticket(*self.state["ticket"]) if "ticket" in self.state else None

    def notes(self) -> dict[str, Notes]:
        return _as_notes(self.state["lessons"])

    def save_note(self, lesson: str, question: str, note: Note) -> None:
        lessons = self.notes()
        lessons.setdefault(lesson, {})[question] = note
        if len(_signed(lessons)) > ROOM_FOR_LESSONS:
            raise Refusal("That is more than can be kept without an account. Shorten your answer, or sign in.", 413)
        self.state["lessons"] = lessons

    def clear_lesson(self, lesson: str) -> None:
        self.state["lessons"].pop(lesson, None)

    def work(self, ticket: Ticket) -> Work:
        return Work(**self.state["work"]) if ticket == self.ticket else Work()

    def save_work(self, ticket: Ticket, work: Work) -> None:
        self.state |= {"ticket": astuple(ticket), "work": asdict(work)}

    def unfinished(self) -> str | None:
        return self.ticket.signed if self.ticket and not self.state["work"]["finished"] else None

    def reviews(self, deck: OpenDeck) -> SinglePass:
        return SinglePass(deck, self.state["decks"])


Store = AccountStore | VisitorStore


def with_store(view: View) -> View:
    """Gives the view the learner's store. What a visitor did goes into their account once they have signed in."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        visitor = VisitorStore(request.COOKIES.get(COOKIE, ""))
        before = repr(visitor.state)
        store = AccountStore(request.user) if isinstance(request.user, User) else visitor
        _add_notes(store, _as_notes(request.session.get("lessons", {})))  # where 0.1.0 kept a visitor's
        if store is not visitor:
            _add_notes(store, visitor.notes())
            if visitor.ticket and store.work(visitor.ticket) == Work():
                store.save_work(visitor.ticket, visitor.work(visitor.ticket))
        response = view(request, store, **arguments)
        request.session.pop("lessons", None)
        if store is not visitor and COOKIE in request.COOKIES:
            response.delete_cookie(COOKIE, samesite="Lax")
        elif repr(visitor.state) != before:
            if len(_signed(visitor.state)) > LONGEST_COOKIE:
                visitor.state["work"]["answers"] = {}  # the practice form sends them again anyway
            age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, _signed(visitor.state), age, secure=secure, httponly=True, samesite="Lax")
        return response

    return wrapped


def _add_notes(store: Store, lessons: dict[str, Notes]) -> None:
    """Adds answers that were given elsewhere, except to the questions that the store has as solved."""
    held = store.notes() if lessons else {}
    for lesson, notes in lessons.items():
        solved = {question for question, note in held.get(lesson, {}).items() if note.solved}
        for question in notes.keys() - solved:
            with suppress(Refusal):
                store.save_note(lesson, question, notes[question])


def _as_notes(lessons: dict[str, dict[str, Iterable[Any]]]) -> dict[str, Notes]:
    return {lesson: {question: Note(*note) for question, note in notes.items()} for lesson, notes in lessons.items()}


def _signed(value: object) -> str:
    return signing.dumps(value, salt=COOKIE, compress=True)

"""The practice pages. With JavaScript an answer replaces only its feedback, as on a problem set's page."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.families import catalogue
from exercises.families.search import families_matching
from exercises.lessons import passage_for
from exercises.questions.marking import Marking
from exercises.questions.model import without_key
from exercises.questions.notation import USUAL
from exercises.verdicts import Verdict
from lossquiz.accounts.visitors import limit_rate, open_to_visitors
from lossquiz.answering.boxes import Box
from lossquiz.answering.forms import answers_to_mark, filled, posted_answers
from lossquiz.answering.views import show_reading
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.htmx import is_htmx
from lossquiz.courses.services import memberships_of
from lossquiz.study.practice.choosing import Scope, choose, topics
from lossquiz.study.practice.mastery import RECENT, mastery, open_mistakes
from lossquiz.study.practice.tickets import Ticket
from lossquiz.study.practice.tries import tries_of
from lossquiz.study.practice.work import Work
from lossquiz.study.store import Store, with_store

MISTAKES_SHOWN = 5


@open_to_visitors
@with_store
def practice(request: HttpRequest, store: Store) -> HttpResponse:
    tries = tries_of(request.user)
    rows = [(topic, mastery(tries, topic.families), passage_for(topic.families[0].id)) for topic in topics().values()]
    # Mistakes that one passage clears up would make rows that look the same.
    alike = {(each.family, passage_for(each.family, each.mistake)): each.mistake for each in open_mistakes(tries)}
    mistakes = [(catalogue()[id], passage, mistake) for (id, passage), mistake in alike.items()][:MISTAKES_SHOWN]
    context = {"topics": rows, "mistakes": mistakes, "recent": RECENT, "unfinished": store.unfinished()}
    search = request.GET.get("search", "").strip()
    found = families_matching(search, catalogue().values()) if search else None
    return render(request, "practice/practice.html", {**context, "found": found})


@open_to_visitors
def next_question(request: HttpRequest) -> HttpResponse:
    limit_rate(request, "new questions", person=60)
    query, user = request.GET.dict(), request.user
    member = memberships_of(user).first() if user.is_authenticated else None
    notation = member.course.full_notation if member else USUAL
    scope, after, mistake = Scope.of(query), query.get("after", ""), query.get("mistake", "")
    ticket = choose(scope, tries_of(user), notation, Random(), after, mistake)
    if "then" in query:  # a detour, after which practice goes on as it was
        ticket = replace(ticket, scope=Scope.of(dict(parse_qsl(query["then"]))).query)
    return redirect("practice_question", ticket.signed)


@open_to_visitors
@with_store
def question(request: HttpRequest, store: Store, signed: str) -> HttpResponse:
    ticket = Ticket.read(signed)
    if request.method != "POST":
        work = store.work(ticket)
        return show(request, ticket, work, work.markings(ticket.question))
    try:
        with _changing(request, store, ticket) as work:
            markings = work.answer(ticket.question, answers_to_mark(posted_answers(request, ticket.question["parts"])))
    except Refusal as refusal:
        if is_htmx(request):
            raise
        return show(request, ticket, store.work(ticket), {}, refusal.status, problem=str(refusal))
    return show(request, ticket, work, markings)


@open_to_visitors
@require_POST
@with_store
def hint(request: HttpRequest, store: Store, signed: str, number: int) -> HttpResponse:
    ticket = Ticket.read(signed)
    with _changing(request, store, ticket) as work:
        work.take_hint(ticket.question, number)
    markings = {} if is_htmx(request) else work.markings(ticket.question)
    return show(request, ticket, work, markings, fragment="answering/hints.html", at_hint=not is_htmx(request))


@open_to_visitors
@require_POST
@with_store
def give_up(request: HttpRequest, store: Store, signed: str) -> HttpResponse:
    ticket = Ticket.read(signed)
    with _changing(request, store, ticket) as work:
        work.give_up(ticket.question)
    return redirect(reverse("practice_question", args=[signed], fragment="solution"))


@open_to_visitors
@require_POST
def preview(request: HttpRequest, signed: str, part_id: str) -> HttpResponse:
    return show_reading(request, Ticket.read(signed).question["parts"], part_id)


@contextmanager
def _changing(request: HttpRequest, store: Store, ticket: Ticket) -> Iterator[Work]:
    limit_rate(request, "practice answers", person=120)
    yield (work := store.work(ticket))
    store.save_work(ticket, work)


def show(
    request: HttpRequest,
    ticket: Ticket,
    work: Work,
    markings: Mapping[str, Marking],
    status: int = 200,
    page: str = "practice/question.html",
    fragment: str = "practice/updates.html",
    **context: Any,
) -> HttpResponse:
    asked = ticket.question
    texts = work.answers | filled(posted_answers(request, asked["parts"]))
    parts = {part["id"]: without_key(part) for part in asked["parts"]}
    boxes = [
        Box(part, texts.get(id, ""), work.answers.get(id, ""), markings.get(id), family=ticket.family)
        for id, part in parts.items()
    ]
    context |= {
        "ticket": ticket,
        "family": (family := catalogue()[ticket.family]),
        "here": reverse("practice_question", args=[ticket.signed]),
        "question": {**asked, "hint_count": len(asked["hints"])},
        "boxes": boxes,
        "right": sum(marking.verdict == Verdict.CORRECT for marking in markings.values()),
        "hints": asked["hints"][: work.hints],
        "offers_hints": True,
        "practice": True,
        "key": work.finished,
        "other_levels": [level for level in (ticket.level - 1, ticket.level + 1) if level in family.level_names],
    }
    return render(request, fragment if is_htmx(request) else page, context, status=status)

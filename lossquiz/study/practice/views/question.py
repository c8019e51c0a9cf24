"""One practice question. With JavaScript only its feedback is replaced, as on a problem set's page."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.families import LEVELS, catalogue
from exercises.questions.marking import Marking
from exercises.questions.model import without_key
from lossquiz.accounts.visitors import limit_rate, open_to_visitors
from lossquiz.answering.boxes import Box
from lossquiz.answering.forms import answers_to_mark, filled, posted_answers
from lossquiz.answering.views import show_reading
from lossquiz.core.refusal import Refusal
from lossquiz.study.practice.tickets import Ticket
from lossquiz.study.practice.work import Work
from lossquiz.study.store import Store, with_store


@open_to_visitors
@with_store
def question(request: HttpRequest, store: Store, signed: str) -> HttpResponse:
    ticket = Ticket.read(signed)
    work = store.work(ticket)
    if request.method != "POST":
        return _show(request, ticket, work, work.markings(ticket.question))
    try:
        _limit_answers(request)
        markings = work.answer(ticket.question, answers_to_mark(posted_answers(request, ticket.question["parts"])))
    except Refusal as refusal:
        if _from_script(request):
            raise
        return _show(request, ticket, work, {}, refusal.status, problem=str(refusal))
    store.save_work(ticket, work)
    return _show(request, ticket, work, markings)


@open_to_visitors
@require_POST
@with_store
def hint(request: HttpRequest, store: Store, signed: str, number: int) -> HttpResponse:
    _limit_answers(request)
    ticket = Ticket.read(signed)
    work = store.work(ticket)
    work.take_hint(ticket.question, number)
    store.save_work(ticket, work)
    markings = {} if _from_script(request) else work.markings(ticket.question)
    return _show(request, ticket, work, markings, fragment="answering/hints.html", just_taken=True)


@open_to_visitors
@require_POST
@with_store
def give_up(request: HttpRequest, store: Store, signed: str) -> HttpResponse:
    _limit_answers(request)
    ticket = Ticket.read(signed)
    work = store.work(ticket)
    work.give_up(ticket.question)
    store.save_work(ticket, work)
    return redirect(reverse("practice_question", args=[signed], fragment="solution"))


@open_to_visitors
@require_POST
def preview(request: HttpRequest, signed: str, part_id: str) -> HttpResponse:
    return show_reading(request, Ticket.read(signed).question["parts"], part_id)


def _limit_answers(request: HttpRequest) -> None:
    limit_rate(request, "practice answers", person=120)


def _from_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _show(
    request: HttpRequest,
    ticket: Ticket,
    work: Work,
    markings: Mapping[str, Marking],
    status: int = 200,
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
        "family": catalogue()[ticket.family],
        "here": reverse("practice_question", args=[ticket.signed]),
        "question": {**asked, "hint_count": len(asked["hints"])},
        "boxes": boxes,
        "right": sum(marking.verdict == "correct" for marking in markings.values()),
        "hints": asked["hints"][: work.hints],
        "offers_hints": True,
        "key": work.finished,
        "other_levels": [level for level in (ticket.level - 1, ticket.level + 1) if level in LEVELS],
    }
    return render(request, fragment if _from_script(request) else "practice/question.html", context, status=status)

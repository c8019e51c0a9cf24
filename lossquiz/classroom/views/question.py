"""The question page. With JavaScript only its feedback is replaced, so nothing that is being typed is lost."""

import logging
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db import Error as DatabaseError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.questions.kinds import reading_of
from lossquiz.accounts.request import Request
from lossquiz.classroom.boxes import Box
from lossquiz.classroom.outline import outline
from lossquiz.grading import services
from lossquiz.grading.access import own_question
from lossquiz.grading.records import score_of
from lossquiz.grading.scoring import Score
from lossquiz.problemsets.models import Purpose, Question
from lossquiz.refusal import Refusal

FIRST_POLL_MS, SLOWEST_POLL_MS = 60, 3000
NEIGHBOURS = 4

logger = logging.getLogger(__name__)


def question(request: Request, id: int) -> HttpResponse:
    asked = own_question(request.user, id)
    if request.method != "POST":
        return _show(request, asked, score_of(asked))
    entered = {part["id"]: ", ".join(request.POST.getlist(part["id"])) for part in asked.parts}
    typed = {part: text for part, text in entered.items() if text.strip()}
    # The page's key alone would drop an answer that was changed after pressing Back.
    page_key = request.POST.get("_key")
    try:
        services.submit(asked, typed, page_key and f"{page_key}{typed!r}")
    except Refusal as refusal:
        return _refuse(request, asked, typed, refusal)
    except DatabaseError:
        logger.exception("An answer to question %s could not be stored", id)
        return _refuse(request, asked, typed, Refusal("Your answers were not saved. Submit them again.", 503))
    score = score_of(asked)
    if score.waiting and not _from_script(request):
        return redirect("question", id)  # so that reloading asks for the verdict
    return _show(request, asked, score)


def feedback(request: Request, id: int) -> HttpResponse:
    asked = own_question(request.user, id)
    waited = request.GET.get("waited", "")
    wait = min(2 * int(waited[:4]), SLOWEST_POLL_MS) if waited.isdecimal() else FIRST_POLL_MS
    return render(request, "classroom/updates.html", {**_context(asked, score_of(asked), {}), "wait": wait})


@require_POST
def preview(request: Request, id: int, part_id: str) -> HttpResponse:
    part = next((part for part in own_question(request.user, id).parts if part["id"] == part_id), None)
    if part is None:
        raise Http404
    text = request.POST.get(part_id, "")
    return render(request, "classroom/reading.html", {"reading": reading_of(part, text) if text.strip() else None})


@require_POST
def hint(request: Request, id: int, number: int) -> HttpResponse:
    asked = own_question(request.user, id)
    with suppress(Refusal):  # the page offers no hint past the last
        services.take_hint(asked, number)
    if not _from_script(request):
        return redirect(reverse("question", args=[id], fragment="hints"))
    context = {"question": asked, "here": reverse("question", args=[id]), "hints": services.hints_taken(asked)}
    return render(request, "classroom/hints.html", {**context, "just_taken": True})


@require_POST
def give_up(request: Request, id: int) -> HttpResponse:
    services.give_up(own_question(request.user, id))
    return redirect(reverse("question", args=[id], fragment="solution"))


@require_POST
def another(request: Request, id: int) -> HttpResponse:
    try:
        return redirect("question", services.practise(own_question(request.user, id)))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("question", id)


def _from_script(request: Request) -> bool:
    return "HX-Request" in request.headers


def _show(request: Request, asked: Question, score: Score) -> HttpResponse:
    page = "classroom/updates.html" if _from_script(request) else "classroom/question.html"
    return render(request, page, _context(asked, score, {}))


def _refuse(request: Request, asked: Question, typed: Mapping[str, str], refusal: Refusal) -> HttpResponse:
    if _from_script(request):
        return HttpResponse(str(refusal), status=refusal.status, content_type="text/plain; charset=utf-8")
    context = {**_context(asked, score_of(asked), typed), "problem": str(refusal)}
    return render(request, "classroom/question.html", context, status=refusal.status)


def _context(asked: Question, score: Score, unsaved: Mapping[str, str]) -> dict[str, Any]:
    boxes = [Box(part, score.parts[part["id"]], unsaved.get(part["id"])) for part in asked.parts]
    item, practice = asked.item, asked.purpose == Purpose.PRACTICE
    nearby = Question.objects.filter(
        item__problem_set_id=item.problem_set_id,
        item__position__range=(item.position - NEIGHBOURS, item.position + NEIGHBOURS),
        student_id=asked.student_id,
        purpose=asked.purpose,
    )
    steps = [] if practice else outline(nearby)
    return {
        "question": asked,
        "here": reverse("question", args=[asked.pk]),
        "item": item,
        "set": item.problem_set,
        "practice": practice,
        "closed": asked.is_closed,
        "boxes": boxes,
        "score": score,
        "earned": services.points_earned(asked, score),
        "key": services.released_key(asked, score),
        "hints": services.hints_taken(asked),
        "steps": steps,
        "next": next((step for step in steps if step.position > item.position), None),
        "page_key": secrets.token_hex(16),
        "wait": FIRST_POLL_MS,
    }

"""The question page. With JavaScript only its feedback is replaced, so nothing that is being typed is lost."""

import logging
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db import Error as DatabaseError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.questions.model import marked_by_hand
from lossquiz.accounts.request import Request
from lossquiz.answering.forms import LONGEST_ANSWER, posted_answers, posted_texts
from lossquiz.answering.views import reading_html, show_reading
from lossquiz.assessment.attachments.views import with_files
from lossquiz.assessment.classroom import receiving
from lossquiz.assessment.classroom.boxes import boxes_of
from lossquiz.assessment.classroom.outline import outline
from lossquiz.assessment.classroom.progress import Progress, progress_on
from lossquiz.assessment.grading import services
from lossquiz.assessment.grading.access import own_question
from lossquiz.assessment.grading.records import shown_score
from lossquiz.assessment.problemsets.models import Purpose, Question
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.double_clicks import idempotent
from lossquiz.core.ui.errors import refusal_as_message, refused
from lossquiz.core.ui.htmx import is_htmx

FIRST_POLL_MS, SLOWEST_POLL_MS = 60, 3000

logger = logging.getLogger(__name__)


@idempotent
def question(request: Request, id: int) -> HttpResponse:
    asked = own_question(request.user, id)
    if request.method != "POST":
        return render(request, "classroom/question.html", _context(progress_on(asked)))
    typed = with_files(request, asked, posted_answers(request, asked.parts))
    untouched = {part: was for part, was in _texts(request, asked, "_was").items() if typed[part] in was}
    known = {**untouched, **_texts(request, asked, "_known")}
    try:
        overtaken = receiving.submit(asked, typed, known, request.POST.get("_key"), request.arrived_at)
    except Refusal as refusal:
        return _refuse(request, asked, typed, refusal)
    except DatabaseError:
        logger.exception("An answer to question %s could not be stored", id)
        return _refuse(request, asked, typed, Refusal("Your answers were not saved. Submit them again.", 503))
    progress = progress_on(asked)
    if progress.score.waiting and not (is_htmx(request) or overtaken):
        return redirect("question", id)  # so that reloading asks for the verdict
    context = _context(progress)
    context["overtaken"] = [(box, overtaken[box.part["id"]]) for box in context["boxes"] if box.part["id"] in overtaken]
    return render(request, "classroom/updates.html" if is_htmx(request) else "classroom/question.html", context)


@idempotent
@require_POST
def draft(request: Request, id: int) -> HttpResponse:
    asked = own_question(request.user, id)
    typed = {part: text for part, text in posted_answers(request, asked.parts).items() if part in request.POST}
    saved = receiving.save_draft(asked, typed, _texts(request, asked, "_known"), request.arrived_at)
    wanted = typed.keys() & request.POST.getlist("_read")
    readings = {each["id"]: reading_html(each, typed[each["id"]]) for each in asked.parts if each["id"] in wanted}
    return JsonResponse(saved._asdict() | {"readings": readings})


def feedback(request: Request, id: int) -> HttpResponse:
    asked = own_question(request.user, id)
    waited = request.GET.get("waited", "")
    wait = min(2 * int(waited[:4]), SLOWEST_POLL_MS) if waited.isdecimal() else FIRST_POLL_MS
    return render(request, "classroom/updates.html", _context(progress_on(asked)) | {"wait": wait})


@require_POST
def preview(request: Request, id: int, part_id: str) -> HttpResponse:
    asked = own_question(request.user, id)
    if part_id in marked_by_hand(asked.parts):
        text = posted_answers(request, asked.parts)[part_id][:LONGEST_ANSWER]
        return render(request, "attachments/typeset.html", {"text": text, "question": asked})
    return show_reading(request, asked.parts, part_id)


@require_POST
def hint(request: Request, id: int, number: int) -> HttpResponse:
    asked = own_question(request.user, id)
    with suppress(Refusal):  # the page offers no hint that would be refused
        services.take_hint(asked, number)
    if is_htmx(request):
        return render(request, "answering/hints.html", _context(progress_on(asked)))
    was, typed = _texts(request, asked, "_was"), with_files(request, asked, posted_answers(request, asked.parts))
    changed = {part: text for part, text in typed.items() if text not in was.get(part, [""])}
    try:
        receiving.save_draft(asked, changed, {}, request.arrived_at)  # the page is about to be loaded again
    except Refusal as refusal:
        return _refuse(request, asked, typed, refusal)
    return redirect(reverse("question", args=[id], fragment="hints"))


@require_POST
def give_up(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        services.give_up(own_question(request.user, id))
    return redirect(reverse("question", args=[id], fragment="solution"))


@require_POST
def another(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        id = services.practise(own_question(request.user, id))
    return redirect("question", id)


@require_POST
def retry(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        asked = own_question(request.user, id)
        drafted = progress_on(asked).drafted
        id = services.retry(asked)
        if drafted:
            text = "Your draft on the earlier numbers was not submitted, so it does not count. You can still copy it"
            messages.info(request, f"{text}: open that version from History and review.")
    return redirect("question", id)


def _texts(request: Request, asked: Question, field: str) -> receiving.Known:
    """Each part's texts in a field: `_was` has the box's first text, and `_known` all that the script has seen."""
    found = {part["id"]: posted_texts(request, f"{field}-{part['id']}") for part in asked.parts}
    return {part: texts for part, texts in found.items() if texts}


def _refuse(request: Request, asked: Question, typed: Mapping[str, str], refusal: Refusal) -> HttpResponse:
    if is_htmx(request):
        return refused(request, refusal)
    # The boxes hold what was refused, which must not pass for something that the server had.
    was = {part: texts[0] for part, texts in _texts(request, asked, "_was").items()}
    context = {
        **_context(Progress(asked, shown_score(asked, abridged=True), typed)),
        "problem": str(refusal),
        "was": was,
    }
    return render(request, "classroom/question.html", context, status=refusal.status)


def _context(progress: Progress) -> dict[str, Any]:
    asked, score = progress.question, progress.score
    item, terms, practice = asked.item, asked.terms, asked.purpose == Purpose.PRACTICE
    withheld = terms.withholds_verdicts
    steps = [] if practice else outline(asked.assignment, asked.purpose, withheld=withheld, around=item.position)
    boxes = boxes_of(progress)
    return {
        "question": asked,
        "here": reverse("question", args=[asked.pk]),
        "item": item,
        "set": item.problem_set,
        "terms": terms,
        "practice": practice,
        "withheld": withheld,
        "boxes": boxes,
        "takes_pages": any(box.takes_pages for box in boxes),
        "was": {box.part["id"]: box.text for box in boxes},
        "score": score,
        "progress": progress,
        "key": services.released_key(asked, score),
        "hints": services.hints_taken(asked),
        "offers_hints": services.offers_hints(asked, score),
        "versions_left": services.versions_left(asked, score),
        "steps": steps,
        "next": next((step for step in steps if step.position > item.position), None),
        "page_key": secrets.token_hex(16),
        "wait": FIRST_POLL_MS,
    }

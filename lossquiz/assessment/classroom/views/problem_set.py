"""One person's page for a problem set, with their clock."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.assessment.classroom.outline import outline
from lossquiz.assessment.classroom.progress import progress_in
from lossquiz.assessment.grading import exams, late_days
from lossquiz.assessment.problemsets import conditions, issuing
from lossquiz.assessment.problemsets.access import assignment_of, problem_set_for, require_open
from lossquiz.assessment.problemsets.models import Assignment
from lossquiz.assessment.problemsets.terms import Terms
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refusal_as_message, showing_refusal
from lossquiz.core.ui.filters import when


def problem_set(request: Request, id: int) -> HttpResponse:
    found, member = problem_set_for(request.user, id)
    require_open(assignment := assignment_of(found, member))
    terms = assignment.terms_for(assignment.purpose)
    context: dict[str, Any] = {
        "member": member,
        "set": found,
        "assignment": assignment,
        "terms": terms,
    }
    if assignment.awaits_start or assignment.is_barred:
        with showing_refusal(lambda text: context.update(elsewhere=text)):
            conditions.require_in_room(assignment, request.user.origin)
        context["needs_code"] = bool(conditions.code_for(assignment))
        return render(request, "classroom/start.html", context)
    conditions.note_device(assignment, request.user.origin)
    if not member.is_staff:
        with suppress(Refusal):
            context |= {"offer": late_days.offer_for(assignment), "late_days": late_days.late_days_left(member)}
    return render(request, "classroom/problem_set.html", context | _progress(assignment, terms))


def _progress(assignment: Assignment, terms: Terms) -> dict[str, Any]:
    progress, withheld = progress_in(assignment), terms.withholds_verdicts
    steps = outline(assignment, assignment.purpose, withheld=withheld)
    return {
        "rows": [(step, progress[step.question_id]) for step in steps if step.question_id in progress],
        "withheld": withheld,
        "earned": sum(each.points for each in progress.values()),
        "is_pending": any(each.is_pending for each in progress.values()),
    }


def seconds_left(request: Request, id: int) -> HttpResponse:
    assignment = assignment_of(*problem_set_for(request.user, id))
    conditions.note_device(assignment, request.user.origin)
    left = assignment.terms_for().seconds_left
    return HttpResponse(status=409) if left is None else HttpResponse(left, content_type="text/plain")


@require_POST
def start(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        assignment = exams.start(request.user, id, request.POST.get("access_code", ""))
        return redirect("question", issuing.questions_of(assignment)[0].pk)
    return redirect("problem_set", id)


@require_POST
def hand_in(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        exams.hand_in(request.user, id)
        messages.success(request, "Your exam is handed in.")
    return redirect("problem_set", id)


@require_POST
def late_day(request: Request, id: int, number: int) -> HttpResponse:
    with refusal_as_message(request):
        assignment = late_days.spend_late_day(request.user, id, number)
        if due_at := assignment.terms_for().due_at:
            messages.success(request, f"Your due date is now {when(due_at, assignment.problem_set.course.time_zone)}.")
    return redirect("problem_set", id)


@require_POST
def restart_trial(request: Request, id: int) -> HttpResponse:
    issuing.restart_trial(request.user, id)
    return redirect("problem_set", id)

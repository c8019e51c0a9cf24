"""One person's page for a problem set, with their clock."""

from fractions import Fraction
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.classroom.outline import outline
from lossquiz.grading import submitting
from lossquiz.problemsets import issuing, late_days, sitting
from lossquiz.problemsets.access import assignment_of, problem_set_for, require_open
from lossquiz.problemsets.models import Assignment
from lossquiz.problemsets.terms import Terms, time_allowed
from lossquiz.ui.errors import refusal_as_message


def problem_set(request: Request, id: int) -> HttpResponse:
    found, member = problem_set_for(request.user, id)
    require_open(found, member)
    assignment = assignment_of(found, member)
    terms = assignment.terms_for(assignment.purpose)
    context = {
        "member": member,
        "set": found,
        "assignment": assignment,
        "terms": terms,
        "allowed": time_allowed(found, assignment.circumstances),
        "late_days": not member.is_staff
        and late_days.may_spend_late_day(assignment)
        and late_days.late_days_left(member),
    }
    if assignment.awaits_start:
        return render(request, "classroom/start.html", context)
    return render(request, "classroom/problem_set.html", context | _progress(assignment, terms))


def _progress(assignment: Assignment, terms: Terms) -> dict[str, Any]:
    issuing.questions_of(assignment)
    items = {item.pk: item for item in assignment.problem_set.items.all()}
    withheld = terms.withholds_verdicts
    rows = [
        (items[step.item_id], step, Fraction(step.credit) * Fraction(items[step.item_id].worth))
        for step in outline(assignment, assignment.purpose, withheld=withheld)
    ]
    return {"rows": rows, "withheld": withheld, "earned": sum(points for *_, points in rows)}


def seconds_left(request: Request, id: int) -> HttpResponse:
    left = assignment_of(*problem_set_for(request.user, id)).terms_for().seconds_left
    return HttpResponse(status=409) if left is None else HttpResponse(left, content_type="text/plain")


@require_POST
def start(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        return redirect("question", issuing.questions_of(sitting.start(request.user, id))[0].pk)
    return redirect("problem_set", id)


@require_POST
def hand_in(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        submitting.hand_in(request.user, id)
        messages.success(request, "Your exam is handed in.")
    return redirect("problem_set", id)


@require_POST
def late_day(request: Request, id: int, number: int) -> HttpResponse:
    with refusal_as_message(request):
        late_days.spend_late_day(request.user, id, number)
    return redirect("problem_set", id)


@require_POST
def restart_trial(request: Request, id: int) -> HttpResponse:
    issuing.restart_trial(request.user, id)
    return redirect("problem_set", id)

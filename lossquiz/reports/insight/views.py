from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refused
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF
from lossquiz.reports.insight import pictures, services

FOLLOWED_UP = 5


def course(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id, STAFF)
    return _page(request, services.course_report, id, {"member": member, "title": f"Insight: {member.course.title}"})


def problem_set(request: Request, id: int) -> HttpResponse:
    found, member = problem_set_for(request.user, id, STAFF)
    context = {"member": member, "set": found, "title": f"Insight: {found.title}"}
    return _page(request, services.problem_set_report, id, context)


@require_POST
def follow_up(request: Request, id: int) -> HttpResponse:
    chosen = [int(text) if text.isdecimal() and len(text) < 19 else 0 for text in request.POST.getlist("item")]
    try:
        made = services.follow_up(request.user, id, chosen)
    except Refusal as refusal:
        return refused(request, refusal)
    messages.success(request, "Here is the follow-up, as a draft. Students get new numbers once you publish it.")
    return redirect("edit_problem_set", made.pk)


def _page(
    request: Request, make: Callable[[User, int, str], services.Report], id: int, context: dict[str, object]
) -> HttpResponse:
    section = request.GET.get("section", "")
    try:
        report = make(request.user, id, section)
    except Refusal as refusal:
        return refused(request, refusal)
    context |= {
        "report": report,
        "section": section,
        "followed_up": report.mistakes[:FOLLOWED_UP],
        "histogram": pictures.histogram(report.scores),
        "question_map": pictures.question_map(report.questions, numbered="set" in context),
    }
    return render(request, "insight/report.html", context)

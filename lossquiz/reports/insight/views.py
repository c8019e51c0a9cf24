from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF
from lossquiz.reports.insight import pictures, services

FOLLOWED_UP = 5
SHOWN = services.Limits(findings=40, stuck=200)


def course(request: Request, id: int) -> HttpResponse:
    member, section = membership(request.user, id, STAFF), request.GET.get("section", "")
    report = services.course_report(request.user, id, section, SHOWN)
    return _page(request, report, member=member, section=section, title=f"Insight: {member.course.title}")


def problem_set(request: Request, id: int) -> HttpResponse:
    (found, member), section = problem_set_for(request.user, id, STAFF), request.GET.get("section", "")
    report = services.problem_set_report(request.user, id, section, SHOWN)
    return _page(request, report, member=member, section=section, title=f"Insight: {found.title}", set=found)


@require_POST
def follow_up(request: Request, id: int) -> HttpResponse:
    chosen = [int(text) if text.isdecimal() and len(text) < 19 else 0 for text in request.POST.getlist("item")]
    made = services.follow_up(request.user, id, chosen)
    messages.success(request, "Here is the follow-up, as a draft. Students get new numbers once you publish it.")
    return redirect("edit_problem_set", made.pk)


def _page(request: Request, report: services.Report, **context: object) -> HttpResponse:
    context |= {
        "report": report,
        "followed_up": report.mistakes[:FOLLOWED_UP],
        "histogram": pictures.histogram(report.scores),
        "question_map": pictures.question_map(report.questions, numbered="set" in context),
    }
    return render(request, "insight/report.html", context)

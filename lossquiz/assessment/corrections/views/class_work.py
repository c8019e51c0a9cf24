"""The whole class on one problem set."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.assessment.building import services
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.assessment.corrections import overrides
from lossquiz.assessment.corrections.access import item_for
from lossquiz.assessment.grading.totals import grades
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import page_of
from lossquiz.courses.models import STAFF, Role
from lossquiz.courses.services import members

PAGE_SIZE, EVENTS = 50, 20


def class_work(request: Request, id: int) -> HttpResponse:
    problem_set, member = problem_set_for(request.user, id, STAFF)
    students = members(request.user, problem_set.course_id).filter(role=Role.STUDENT)
    if search := request.GET.get("q", "").replace("\0", "").strip():
        students = students.filter(Q(user__name__icontains=search) | Q(user__username__icontains=search))
    page = page_of(request, students, PAGE_SIZE)
    shown = list(page)
    graded = grades([problem_set], shown)
    assignments = {each.member_id: each for each in problem_set.assignments.filter(member__in=shown)}
    context = {
        "member": member,
        "set": problem_set,
        "search": search,
        "page": page,
        "rows": [(each, graded[each.user_id, id], assignments.get(each.pk)) for each in shown],
        "events": problem_set.events.filter(student=None).select_related("by").order_by("-pk")[:EVENTS],
    }
    return render(request, "corrections/class_work.html", context)


@require_POST
def release(request: Request, id: int) -> HttpResponse:
    services.release(request.user, id, released=request.POST.get("action") != "hide")
    return redirect("class_work", id)


@moves_scores
@require_POST
def withdraw(request: Request, id: int) -> HttpResponse:
    item, action, reason = item_for(request.user, id), request.POST.get("action"), request.POST.get("reason", "")
    with refusal_as_message(request):
        said = "That is done, and is in the history below."
        if action != "void":
            overrides.drop(request.user, id, reason, dropped=action != "restore")
        elif kept := overrides.void_for_all(request.user, id, reason):
            said += f" Time had ended for {kept} student{pluralize(kept)}, so they keep the old question."
        messages.success(request, said)
    return redirect("class_work", item.problem_set_id)

"""A course's LMS tab: its links and their scores, its rosters, and the students to confirm."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import page_of
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS
from lossquiz.lti import columns, contexts, links, monitoring, people
from lossquiz.lti.models import State

PAGE_SIZE = 100
LABELS = dict(State.choices)


def overview(request: Request, id: int) -> HttpResponse:
    user = request.user
    member = membership(user, id, INSTRUCTORS)
    if request.method == "POST":
        with refusal_as_message(request):
            if "same" in request.POST or "different" in request.POST:
                is_same = "same" in request.POST
                people.decide(user, id, _ids(request, "same" if is_same else "different"), is_same=is_same)
                messages.success(request, "Saved. Whoever is no longer listed can open the link in the LMS.")
            else:
                monitoring.sync_rosters(user, id)
        return redirect("lms", id)
    context = {
        "member": member,
        "contexts": monitoring.contexts(user, id),
        "matches": monitoring.matches(user, id),
        "links": monitoring.tallied_links(user, id),
        "labels": LABELS,
        "code": contexts.tie_code(user, id),
    }
    return render(request, "lti/course.html", context)


def link(request: Request, id: int, link_id: int) -> HttpResponse:
    user = request.user
    found = links.managed_link(user, id, link_id)
    if request.method == "POST":
        with refusal_as_message(request):
            if "column" in request.POST:
                columns.add(found)
            elif "take_over" in request.POST:
                columns.take_over(found)
            else:
                score_id, only_failed = next(iter(_ids(request, "score")), None), "failed" in request.POST
                count = monitoring.resend(user, id, link_id, score_id, only_failed=only_failed)
                messages.success(request, "They will be sent in a moment." if count else "There is nothing to send.")
        return redirect("lms_link", id, link_id)
    page = page_of(request, monitoring.scores(user, id, link_id), PAGE_SIZE)
    context = {"member": membership(user, id), "link": found, "set": found.problem_set, "page": page}
    return render(request, "lti/link.html", {**context, "labels": LABELS, "tab": "lms"})


@require_POST
def time_zone(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        contexts.set_time_zone(request.user, id, request.POST.get("time_zone", ""))
        messages.success(request, "The time zone is saved. You can change it in the course's settings.")
    return redirect(reverse("lms_start") if hasattr(request, "visit") else reverse("course", args=[id]))


def _ids(request: Request, name: str) -> list[int]:
    return [int(word) for word in request.POST.get(name, "").split() if word.isdecimal() and len(word) < 19]

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from lossquiz.accounts.request import Request
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.courses.access import membership
from lossquiz.courses.models import Membership
from lossquiz.courses.searching import matching
from lossquiz.courses.services import managed_member
from lossquiz.rosters.merging import services

MOST_SHOWN = 20


def choose(request: Request, id: int, member_id: int) -> HttpResponse:
    person = managed_member(request.user, id, member_id)
    search = request.GET.get("search", "".join(person.user.name.split()[-1:]))
    others = Membership.including_dropped.filter(course_id=id).exclude(pk=member_id).select_related("user")
    found = matching(others, search).order_by("user__name", "pk")
    context = {"member": membership(request.user, id), "person": person, "search": search}
    return render(request, "rosters/merge_with.html", {**context, "found": found[:MOST_SHOWN], "count": found.count()})


def merge(request: Request, id: int, member_id: int, other_id: int) -> HttpResponse:
    kept, other = (managed_member(request.user, id, each) for each in (member_id, other_id))
    if request.method == "POST":
        with refusal_as_message(request):
            services.merge_members(request.user, id, member_id, other_id, _choices(request))
            messages.success(request, f"{other.user.username} is merged into {kept.user.username}.")
            return redirect("home") if other.user == request.user else redirect("people", id)
        return redirect(request.path)
    preview = None
    with refusal_as_message(request):
        preview = services.preview(request.user, id, member_id, other_id)
    context = {"member": membership(request.user, id), "kept": kept, "other": other, "preview": preview}
    return render(request, "rosters/merge.html", context)


def _choices(request: Request) -> dict[int, int]:
    pairs = ((name.removeprefix("counts-"), request.POST[name]) for name in request.POST)
    return {int(id): int(member) for id, member in pairs if all(_is_id(each) for each in (id, member))}


def _is_id(text: object) -> bool:
    return isinstance(text, str) and text.isdecimal() and len(text) < 19

"""The families, each with a live sample."""

import secrets
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from exercises.families import catalogue
from lossquiz.accounts.request import Request
from lossquiz.courses.models import INSTRUCTORS, STAFF
from lossquiz.problemsets import services
from lossquiz.problemsets.access import problem_set_for
from lossquiz.refusal import Refusal


def browse(request: Request) -> HttpResponse:
    if not (request.user.can_teach or request.user.memberships.filter(role__in=STAFF).exists()):
        raise PermissionDenied("The catalogue is for teaching staff.")
    return _page(request)


def add_questions(request: Request, id: int) -> HttpResponse:
    problem_set, member = problem_set_for(request.user, id, INSTRUCTORS)
    if request.method != "POST":
        return _page(request, set=problem_set, member=member)
    try:
        item = services.add_item(request.user, id, request.POST.get("family", ""))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("add_questions", id)
    messages.success(request, f"“{item.title}” is question {item.position}.")
    return redirect(f"{request.path}?family={item.family}")


def _page(request: Request, **context: Any) -> HttpResponse:
    families = list(catalogue().values())
    shown = catalogue().get(request.GET.get("family", families[0].id))
    if shown is None:
        raise Http404
    context |= {"families": families, "shown": shown, "sample": shown.generate(secrets.randbits(64))}
    return render(request, "problemsets/catalogue.html", context)

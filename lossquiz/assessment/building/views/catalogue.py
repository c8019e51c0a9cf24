"""The families, each with a live sample."""

import secrets
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from exercises.families import USUAL_LEVEL, Family, catalogue
from exercises.families.search import families_matching
from exercises.questions.notation import USUAL
from lossquiz.accounts.request import Request
from lossquiz.assessment.building import services
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.assessment.building.forms import VersionForm
from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.courses.models import INSTRUCTORS, STAFF


def browse(request: Request) -> HttpResponse:
    if not (request.user.can_teach or request.user.memberships.filter(role__in=STAFF).exists()):
        raise PermissionDenied("The catalogue is for teaching staff.")
    return _page(request, catalogue(), USUAL)


@moves_scores
def add_questions(request: Request, id: int) -> HttpResponse:
    problem_set, member = problem_set_for(request.user, id, INSTRUCTORS)
    families = library.families(member.course_id)
    if request.method != "POST":
        return _page(request, families, member.course.full_notation, set=problem_set, member=member)
    version = _version(request.POST, families)
    with refusal_as_message(request):
        item = services.add_item(request.user, id, version.wanted())
        messages.success(request, f"“{item.title}” is question {item.position}.")
    search = {"search": request.POST["search"]} if request.POST.get("search") else {}
    return redirect(f"{request.path}?{urlencode({'family': version.family.id, **search})}")


def _version(data: QueryDict, families: dict[str, Family]) -> VersionForm:
    """The family, level and options that a link or a form names."""
    family = families.get(data.get("family", next(iter(families))))
    if family is None:
        raise Http404
    data = data.copy()
    data.setdefault("level", str(USUAL_LEVEL))
    form = VersionForm(family, data)
    if not form.is_valid():
        raise Http404
    return form


def _page(request: Request, families: dict[str, Family], notation: str, **context: Any) -> HttpResponse:
    search = request.GET.get("search", "").strip()
    found = {family.id: family for family in families_matching(search, families.values())}
    form = _version(request.GET, found | families)  # the sample is of the best match, unless another is named
    wanted = form.wanted()
    context |= {
        "families": list(found.values()),
        "search": search,
        "shown": form.family,
        "form": form,
        "level": form.family.levels[wanted.level - 1],
        "sample": form.family.generate(secrets.randbits(64), wanted.level, wanted.options, notation),
    }
    return render(request, "building/catalogue.html", context)

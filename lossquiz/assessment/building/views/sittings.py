"""The instructor's pages for a problem set's sittings."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from lossquiz.accounts.request import Request
from lossquiz.assessment.building import sittings as services
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.assessment.building.sitting_form import SittingForm
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import posted, refusal_on
from lossquiz.courses.models import INSTRUCTORS


@moves_scores
def sittings(request: Request, id: int) -> HttpResponse:
    problem_set, _ = problem_set_for(request.user, id, INSTRUCTORS)
    if request.method == "POST":
        with refusal_as_message(request):
            services.give_to(request.user, id, only_sittings=request.POST.get("to") == "sittings")
        return redirect("sittings", id)
    timetable = services.timetable(request.user, id)
    rows = [(each, problem_set.window_of(each.sitting)) for each in timetable.sittings]
    return render(request, "building/sittings.html", {"set": problem_set, "timetable": timetable, "rows": rows})


@moves_scores
def edit(request: Request, id: int) -> HttpResponse:
    """Adds a sitting, or changes or removes the one that `?name=` names."""
    problem_set, _ = problem_set_for(request.user, id, INSTRUCTORS)
    name = request.GET.get("name")
    found = next((each for each in services.timetable(request.user, id).sittings if each.sitting.name == name), None)
    if name is not None and found is None:
        raise Http404
    with timezone.override(problem_set.course.time_zone):
        form = SittingForm(posted(request), problem_set, found)
        if form.is_valid():
            with refusal_on(form):
                new = None if "remove" in request.POST else form.planned()
                services.replace(request.user, id, name, new, reopen=form.cleaned_data.get("reopen", False))
                messages.success(request, f"The sitting is {'saved' if new else 'removed'}.")
                return redirect("sittings", id)
        return render(request, "building/sitting.html", {"set": problem_set, "form": form, "name": name})

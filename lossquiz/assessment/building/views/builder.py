"""The instructor's page for one problem set."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from exercises.ready_sets import ready_sets
from lossquiz.accounts.request import Request
from lossquiz.assessment.building import services
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.assessment.building.forms import NewProblemSetForm, ProblemSetForm, WeightsForm
from lossquiz.assessment.problemsets import generation, weighing
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import form_page, posted, refusal_on
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS


def new_problem_set(request: Request, id: int) -> HttpResponse:
    membership(request.user, id, INSTRUCTORS)
    form = NewProblemSetForm(posted(request))
    if form.is_valid():
        return redirect("add_questions", services.create_problem_set(request.user, id, **form.cleaned_data).pk)
    return form_page(request, form, "New problem set", "Choose questions")


def ready(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id, INSTRUCTORS)
    if request.method == "POST":
        return redirect("edit_problem_set", services.adopt(request.user, id, request.POST.get("set", "")).pk)
    return render(request, "building/ready.html", {"member": member, "ready_sets": ready_sets().values()})


@moves_scores
def edit(request: Request, id: int) -> HttpResponse:
    problem_set, member = problem_set_for(request.user, id, INSTRUCTORS)
    with timezone.override(member.course.time_zone):
        form = ProblemSetForm(posted(request), problem_set)
        if form.is_valid():
            with refusal_on(form):
                with transaction.atomic():  # a button that is refused saves nothing
                    unasked = services.update_problem_set(request.user, id, form.items(), **form.settings())
                    onward = _act(request, problem_set)
                if unasked:
                    messages.info(request, f"That also changed {'; '.join(unasked)}.")
                return redirect(onward)
        context = {
            "member": member,
            "set": problem_set,
            "form": form,
            "progress": generation.progress(request.user, id),
        }
        return render(request, "building/edit.html", context)


def _act(request: Request, problem_set: ProblemSet) -> str:
    """Does what the pressed button asks, once the form is saved, and says where to go next."""
    user, id = request.user, problem_set.pk
    here = reverse("edit_problem_set", args=[id])
    match request.POST.get("action", "")[:24].split():
        case ["up" | "down" as direction, item] if item.isdecimal():
            services.move_item(user, id, int(item), -1 if direction == "up" else 1)
            return f"{here}#item-{int(item)}"
        case ["remove", item] if item.isdecimal():
            services.remove_item(user, id, int(item))
        case ["weigh", item] if item.isdecimal():
            return reverse("weigh_parts", args=[id, int(item)])
        case ["add"]:
            return reverse("add_questions", args=[id])
        case ["sittings"]:
            return reverse("sittings", args=[id])
        case ["try"]:
            return reverse("problem_set", args=[id])
        case ["publish"]:
            services.publish(user, id)
        case _:
            messages.success(request, "The problem set is saved.")
    return here


@moves_scores
def weigh_parts(request: Request, id: int, item_id: int) -> HttpResponse:
    problem_set, member = problem_set_for(request.user, id, INSTRUCTORS)
    item, is_usual = get_object_or_404(problem_set.items, pk=item_id), "usual" in request.POST
    form = WeightsForm(weighing.parts_of(item), posted(request))
    if form.is_valid() or is_usual:
        with refusal_on(form):
            services.weigh_parts(request.user, id, item_id, None if is_usual else form.weights())
            messages.success(request, "The points for each part are saved.")
            return redirect("weigh_parts", id, item_id)
    return render(request, "building/weights.html", {"member": member, "set": problem_set, "item": item, "form": form})


def delete(request: Request, id: int) -> HttpResponse:
    problem_set, member = problem_set_for(request.user, id, INSTRUCTORS)
    if request.method != "POST":
        return render(request, "building/delete.html", {"member": member, "set": problem_set})
    with refusal_as_message(request):
        services.delete_problem_set(request.user, id)
        messages.success(request, f"“{problem_set.title}” is deleted.")
        return redirect("course", problem_set.course_id)
    return redirect("edit_problem_set", id)


def progress(request: Request, id: int) -> HttpResponse:
    problem_set, _ = problem_set_for(request.user, id, INSTRUCTORS)
    context = {"set": problem_set, "progress": generation.progress(request.user, id)}
    return render(request, "building/progress.html", context)

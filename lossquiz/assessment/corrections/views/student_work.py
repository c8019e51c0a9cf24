"""One student on one problem set."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.assessment.corrections import extensions, overrides, reviews
from lossquiz.assessment.corrections.access import students_assignment, students_question
from lossquiz.assessment.corrections.forms import ExceptionsForm, OverrideForm
from lossquiz.assessment.corrections.inspection import inspect
from lossquiz.assessment.corrections.models import Review
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import posted, refusal_on
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, STAFF


@moves_scores
def student_work(request: Request, id: int, student_id: int) -> HttpResponse:
    assignment = students_assignment(request.user, id, student_id, STAFF)
    course = assignment.problem_set.course
    with timezone.override(course.time_zone):
        form = ExceptionsForm(posted(request), assignment)
        if form.is_valid():
            with refusal_on(form):
                extensions.grant(request.user, id, student_id, **form.changes())
                messages.success(request, "The exceptions are saved.")
                return redirect("student_work", id, student_id)
        work = inspect(assignment)
        context = {
            "member": membership(request.user, course.pk),
            "set": assignment.problem_set,
            "assignment": assignment,
            "terms": assignment.terms_for(),
            "form": form,
            "work": work,
            "earned": sum(each.points for each in work if not each.question.retired),
            "events": reviews.history(assignment),
        }
        return render(request, "corrections/student_work.html", context)


@require_POST
def override(request: Request, id: int) -> HttpResponse:
    question, form = students_question(request.user, id), OverrideForm(request.POST)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refusal("The points must be a number from 0 up, with at most two decimal places.")
        overrides.override(request.user, id, form.cleaned_data["points"], request.POST.get("reason", ""))
        return back_to(question)
    return redirect("student_work", question.item.problem_set_id, question.student_id)


@require_POST
def lift_kept_points(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        overrides.lift_kept_points(request.user, id, request.POST.get("reason", ""))
    return back_to(students_question(request.user, id))


@moves_scores
@require_POST
def void(request: Request, id: int) -> HttpResponse:
    question = students_question(request.user, id, INSTRUCTORS)
    with refusal_as_message(request):
        return back_to(overrides.void(request.user, id, request.POST.get("reason", "")))
    return redirect("student_work", question.item.problem_set_id, question.student_id)


@require_POST
def reply(request: Request, id: int) -> HttpResponse:
    question = students_question(request.user, get_object_or_404(Review, pk=id).question_id)
    with refusal_as_message(request):
        reviews.reply(request.user, id, request.POST.get("reply", ""))
        messages.success(request, "Your reply is with the student.")
    return redirect("desk", question.item.problem_set.course_id)


def back_to(question: Question) -> HttpResponse:
    place = [question.item.problem_set_id, question.student_id]
    return redirect(reverse("student_work", args=place, fragment=f"question-{question.pk}"))

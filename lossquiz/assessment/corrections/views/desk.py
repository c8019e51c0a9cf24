"""What waits for a person: written answers, and requests for a review."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.assessment.corrections import hand_marking, reviews
from lossquiz.assessment.corrections.access import students_question
from lossquiz.assessment.corrections.forms import MarkForm
from lossquiz.assessment.corrections.models import Review
from lossquiz.assessment.corrections.views.student_work import back_to
from lossquiz.assessment.grading.models import Submission
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import page_of
from lossquiz.courses.access import membership

ANSWERS_A_PAGE, REVIEWS_SHOWN = 5, 50


def desk(request: Request, id: int) -> HttpResponse:
    page = page_of(request, hand_marking.queue(request.user, id), ANSWERS_A_PAGE)
    asked = reviews.open_reviews(request.user, id)
    context = {
        "member": membership(request.user, id),
        "page": page,
        "waiting": hand_marking.waiting_in(list(page)),
        "comments": hand_marking.comments(request.user, id),
        "reviews": asked[:REVIEWS_SHOWN],
        "review_count": asked.count(),
    }
    return render(request, "corrections/desk.html", context)


@require_POST
def mark(request: Request, id: int) -> HttpResponse:
    question = students_question(request.user, get_object_or_404(Submission, pk=id).question_id)
    course_id, form = question.item.problem_set.course_id, MarkForm(request.POST)
    with refusal_as_message(request):
        given = form.cleaned_data if form.is_valid() else {}
        if given.get("reuse"):
            comment = get_object_or_404(hand_marking.comments(request.user, course_id), pk=given["reuse"])
            hand_marking.mark(
                request.user, id, given["part"], comment.percent, comment.text, replaces=given["replaces"]
            )
        elif given.get("percent") is None:
            raise Refusal("Give a mark from 0 to 100 per cent.")
        else:
            given.pop("reuse")
            hand_marking.mark(request.user, id, **given)
    return redirect("desk", course_id) if "queue" in request.POST else back_to(question)


@require_POST
def forget(request: Request, id: int) -> HttpResponse:
    return redirect("desk", hand_marking.forget(request.user, id))


@require_POST
def reply(request: Request, id: int) -> HttpResponse:
    question = students_question(request.user, get_object_or_404(Review, pk=id).question_id)
    with refusal_as_message(request):
        reviews.reply(request.user, id, request.POST.get("reply", ""))
        messages.success(request, "Your reply is with the student.")
    return redirect("desk", question.item.problem_set.course_id)

"""What was answered to a question, how it was scored, and what was said about it."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from lossquiz.accounts.request import Request
from lossquiz.assessment.corrections import reviews
from lossquiz.assessment.corrections.access import students_question
from lossquiz.assessment.grading.records import score_of, shown_score
from lossquiz.assessment.grading.services import points_earned
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.ui.errors import refusal_as_message

ANSWERS_A_PAGE = 20


def own_history(request: Request, id: int) -> HttpResponse:
    question = reviews.reviewable(request.user, id)
    if request.method == "POST":
        with refusal_as_message(request):
            reviews.ask(request.user, id, request.POST.get("message", ""))
            return redirect("review", id)
    score, asked = shown_score(question), reviews.read(question)
    context = {
        "question": question,
        "set": question.item.problem_set,
        "score": score,
        "parts": [(part, score.parts[part["id"]], question.part_points[part["id"]]) for part in question.parts],
        "earned": points_earned(question, score),
        "versions": reviews.versions_of(question).only("retired").order_by("number"),
        "events": reviews.history(question.assignment),
        "reviews": asked,
        "may_ask": all(each.replied_at for each in asked),
    }
    return render(request, "corrections/own_history.html", context)


def every_answer(request: Request, id: int) -> HttpResponse:
    """Lists all the answers to a question, for its student or the staff. Other pages show only the latest."""
    is_own = get_object_or_404(Question.objects.only("student"), pk=id).student_id == request.user.pk
    question = reviews.reviewable(request.user, id) if is_own else students_question(request.user, id)
    parts = {part["id"]: part for part in question.parts}
    entries = (shown_score if is_own else score_of)(question).entries
    entries.sort(key=lambda entry: -entry.answer.submission_id)
    page = Paginator([(parts[entry.answer.part], entry) for entry in entries], ANSWERS_A_PAGE)
    context = {"question": question, "set": question.item.problem_set, "is_own": is_own}
    return render(request, "corrections/every_answer.html", context | {"page": page.get_page(request.GET.get("page"))})

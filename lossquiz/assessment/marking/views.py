"""The marker's pages."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.verdicts import Verdict
from lossquiz.accounts.request import Request
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.assessment.corrections import reviews
from lossquiz.assessment.corrections.access import item_for
from lossquiz.assessment.corrections.models import Comment
from lossquiz.assessment.corrections.views.student_work import back_to
from lossquiz.assessment.grading import records
from lossquiz.assessment.marking import forms, marks, overview, rubrics, waiting
from lossquiz.assessment.marking.equal import Group, group_of
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.double_clicks import judge_again
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

REVIEWS_SHOWN = 50


def desk(request: Request, id: int) -> HttpResponse:
    asked = reviews.open_reviews(request.user, id)
    context = {
        "member": membership(request.user, id),
        "items": overview.to_mark(request.user, id),
        "comments": marks.comments(request.user, id),
        "reviews": asked[:REVIEWS_SHOWN],
        "review_count": asked.count(),
    }
    return render(request, "marking/desk.html", context)


def next_answer(request: Request, id: int) -> HttpResponse:
    """Hands out an answer. Its address names where to look from, and the answer that was `last` marked."""
    start, last = (next(iter(forms.whole_numbers(request.GET.getlist(name))), 0) for name in ("from", "last"))
    group, count = waiting.hand_out(request.user, id, start)
    context = {"count": count, "in_queue": True, "last": last, "last_part": request.GET.get("part", "")}
    if group is None:
        item = item_for(request.user, id, STAFF)
        return render(request, "marking/done.html", context | {"item": item, "set": item.problem_set})
    boxes = forms.filled_with(None if group.quotes_numbers else group.precedent)
    return _answer_page(request, group, boxes | {"equal": not group.quotes_numbers}, context)


def mark(request: Request, id: int) -> HttpResponse:
    question, given = marks.question_of(request.user, id), request.POST or request.GET
    part, context, status = given.get("part", ""), dict[str, Any](in_queue="queue" in given), 200
    boxes = forms.as_typed(request.POST)
    if request.method == "POST":
        try:
            if "add" not in given:
                return _marked(request, id, question)
            points = forms.points_in(given.get("points", ""))
            added = rubrics.add(request.user, question.item_id, part, given.get("text", ""), points)
            ticked = [each for each in boxes["rubric"] if each != forms.NO_ITEM]
            boxes |= {"rubric": [*ticked, str(added.pk)], "text": "", "points": "", "percent": ""}
        except Refusal as refusal:
            context["problem"], status = str(refusal), refusal.status
            judge_again(request)
    answer, worth = marks.written_answer(question, id, part)
    group = group_of(question, answer, worth, among=waiting.held_by(request.user))
    if request.method != "POST":
        boxes = forms.filled_with(answer.marking) | {"equal": context["in_queue"] and not group.quotes_numbers}
    elif "add" in given:  # a mark that came meanwhile must not pass for one that this marker has seen
        context["is_unseen"] = "replaces" not in given
    return _answer_page(request, group, boxes, context, status)


def _marked(request: Request, id: int, question: Question) -> HttpResponse:
    given = forms.mark_in(request.POST)
    for reused in forms.whole_numbers(request.POST.getlist("reuse")):
        comment = get_object_or_404(Comment, course=question.item.problem_set.course_id, pk=reused)
        given |= {"percent": comment.percent, "comment": comment.text, "rubric": None}
    marks.mark(request.user, id, **given)
    if "queue" not in request.POST:
        return back_to(question)
    query = urlencode({"from": question.pk, "last": id, "part": given["part"]})
    return redirect(f"{reverse('next_answer', args=[question.item_id])}?{query}")


def _answer_page(
    request: Request, group: Group, boxes: dict[str, Any], context: dict[str, Any], status: int = 200
) -> HttpResponse:
    question, answer = group.question, group.answer
    starts_full, items = rubrics.rubric_of(question.item_id, answer.part)
    context |= {
        "group": group,
        "question": question,
        "answer": answer,
        "item": question.item,
        "set": question.item.problem_set,
        "key": records.key_in_force(question),
        "is_marked": answer.verdict != Verdict.UNMARKED,
        "worth": group.worth,
        "starts_full": starts_full,
        "rubric": items,
        "boxes": boxes,
        "comments": Comment.objects.filter(course=question.item.problem_set.course_id),
    }
    return render(request, "marking/answer.html", context, status=status)


@moves_scores
def rubric(request: Request, id: int) -> HttpResponse:
    item, posted = item_for(request.user, id, STAFF), request.POST
    if request.method == "POST":
        with refusal_as_message(request):
            if "start" in posted:
                rubrics.set_start(request.user, id, posted.get("part", ""), posted["start"] == "full")
            else:
                points = forms.points_in(posted.get("points", ""))
                rubrics.add(request.user, id, posted.get("part", ""), posted.get("text", ""), points)
            messages.success(request, "The rubric is saved.")
        return redirect("rubric", id)
    parts = [(part, prompt, *rubrics.rubric_of(id, part)) for part, prompt in rubrics.written_parts(item).items()]
    return render(request, "marking/rubric.html", {"item": item, "set": item.problem_set, "parts": parts})


@moves_scores
@require_POST
def rubric_item(request: Request, id: int) -> HttpResponse:
    item, _ = rubrics.item_with(request.user, id)
    with refusal_as_message(request):
        if "remove" in request.POST:
            rubrics.remove(request.user, id)
        else:
            points = forms.points_in(request.POST.get("points", ""))
            rubrics.change(request.user, id, request.POST.get("text", ""), points)
        messages.success(request, "The rubric is saved.")
    return redirect("rubric", item.pk)


@require_POST
def forget(request: Request, id: int) -> HttpResponse:
    return redirect("desk", marks.forget(request.user, id))

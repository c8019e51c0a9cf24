"""The invigilator's page."""

from collections import Counter

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.assessment.classroom.news import announcements_since
from lossquiz.assessment.invigilation import room, services
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import page_of
from lossquiz.core.ui.htmx import is_htmx

PAGE_SIZE = 100


class MinutesForm(forms.Form):
    minutes = forms.IntegerField()
    student_id = forms.IntegerField(required=False)


def invigilate(request: Request, id: int) -> HttpResponse:
    exam, sitting = room.exam_for(request.user, id), request.GET.get("sitting", "")
    seats, search = room.seats(exam, sitting), request.GET.get("q", "").strip()
    found = [each for each in seats if search.casefold() in each.assignment.member.user.name.casefold()]
    context = {
        "set": exam,
        "sitting": sitting,
        "search": search,
        "counts": Counter(each.state for each in seats).most_common(),
        "on_two": sum(each.devices > 1 and each.state == room.State.SITTING for each in seats),
        "page": page_of(request, found, PAGE_SIZE),
        "announcements": announcements_since(0, exam.announcements, exam.course.time_zone),
        "limits": {"minutes": services.MOST_MINUTES, "text": services.LONGEST_ANNOUNCEMENT},
    }
    return render(request, f"invigilation/{'seats' if is_htmx(request) else 'room'}.html", context)


@moves_scores
@require_POST
def add_minutes(request: Request, id: int) -> HttpResponse:
    room.exam_for(request.user, id)
    with refusal_as_message(request):
        if not (form := MinutesForm(request.POST)).is_valid():
            raise Refusal("Give the minutes as a whole number.")
        count = services.add_minutes(request.user, id, sitting=request.GET.get("sitting", ""), **form.cleaned_data)
        messages.success(request, f"{count} student{pluralize(count, ' has,s have')} more time.")
    return _back(request, id)


@require_POST
def announce(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        services.announce(request.user, id, request.POST.get("text", ""))
        messages.success(request, "The announcement is on its way to every open page of the exam.")
    return _back(request, id)


def _back(request: Request, id: int) -> HttpResponse:
    return redirect(reverse("invigilate", args=[id], query=request.GET))

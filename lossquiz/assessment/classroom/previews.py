"""How a typed answer is being read, for the pages that visitors may use too."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from exercises.questions.kinds import reading_of
from exercises.questions.model import OpenPart


def show_reading(request: HttpRequest, part: OpenPart) -> HttpResponse:
    text = request.POST.get(part["id"], "")
    reading = reading_of(part, text) if text.strip() else None
    return render(request, "classroom/reading.html", {"reading": reading})

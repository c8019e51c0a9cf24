"""How a typed answer is being read, for the pages that visitors may use too."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from exercises.questions.kinds import reading_of
from exercises.questions.model import OpenPart
from lossquiz.accounts.effort import metered
from lossquiz.accounts.visitors import limit_rate


def show_reading(request: HttpRequest, part: OpenPart) -> HttpResponse:
    limit_rate(request, "previews", person=600, address_of_visitors=12_000)
    text = request.POST.get(part["id"], "")
    with metered(request):
        reading = reading_of(part, text) if text.strip() else None
    return render(request, "classroom/reading.html", {"reading": reading})

"""The live reading under a box, which every page that takes answers offers."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from exercises.kinds import kind_of, reading_of
from exercises.questions.model import OpenPart


def show_reading(request: HttpRequest, parts: Iterable[OpenPart], part_id: str) -> HttpResponse:
    """Shows how the text that is being typed is read. It gives no verdict, and stores nothing."""
    part = next((part for part in parts if part["id"] == part_id), None)
    if part is None:
        raise Http404
    return HttpResponse(reading_html(part, request.POST.get(part_id, "")))


def reading_html(part: OpenPart, text: str) -> str:
    if lines := kind_of(part).lines(text):
        return render_to_string("answering/lines.html", {"lines": lines})
    return render_to_string("answering/reading.html", {"reading": reading_of(part, text) if text.strip() else None})

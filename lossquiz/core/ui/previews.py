"""Shows text with maths while it is typed. A box asks for that with `data-preview`, which site.js acts on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST

from exercises.markup import fault_in

LINE_PREVIEW = {"data-preview": reverse_lazy("preview_line")}
TEXT_PREVIEW = {"data-preview": reverse_lazy("preview_text")}
LONGEST = 2000  # as much as any box with a preview takes


@require_POST
def preview(request: HttpRequest, has_paragraphs: bool) -> HttpResponse:
    text = request.POST.get("text", "").strip()
    if len(text) > LONGEST:
        text, fault = "", f"This is longer than {LONGEST:,} characters."
    else:
        fault = fault_in(text, has_paragraphs=has_paragraphs)
    return render(request, "ui/preview.html", {"text": text, "has_paragraphs": has_paragraphs, "fault": fault})

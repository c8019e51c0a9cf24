"""With JavaScript an answer replaces only its feedback. Without, it reloads the page at its question."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.lessons import Lesson, content_of, lessons
from lossquiz.accounts.visitors import limit_rate, open_to_visitors
from lossquiz.answering.views import show_reading
from lossquiz.core.refusal import Refusal
from lossquiz.study.lessons import pages, services
from lossquiz.study.lessons.notebooks import notebook_of
from lossquiz.study.lessons.services import Progress


@open_to_visitors
def index(request: HttpRequest) -> HttpResponse:
    everything = services.progress(notebook_of(request))
    upcoming = next((each for each in everything if each.state != "complete"), None)
    return render(request, "lessons/index.html", {"title": "Lessons", "everything": everything, "upcoming": upcoming})


@open_to_visitors
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    read = _lesson(slug)
    if request.method == "POST":
        return _answer(request, read)
    return _page(request, services.progress_in(notebook_of(request), read))


@open_to_visitors
@require_POST
def preview(request: HttpRequest, slug: str, question: str) -> HttpResponse:
    return show_reading(request, (ask.part for ask in content_of(_lesson(slug)).asks.values()), question)


@open_to_visitors
@require_POST
def restart(request: HttpRequest, slug: str) -> HttpResponse:
    notebook_of(request).erase(_lesson(slug).slug)
    return redirect("lesson", slug)


def _lesson(slug: str) -> Lesson:
    for each in lessons():
        if each.slug == slug:
            return each
    raise Http404


def _answer(request: HttpRequest, read: Lesson) -> HttpResponse:
    notebook, question = notebook_of(request), request.POST.get("_question", "")
    if question not in content_of(read).asks:
        raise Http404
    text, from_script = request.POST.get(question, ""), "HX-Request" in request.headers
    try:
        limit_rate(request, "lesson answers", person=60)
        progress = services.answer(notebook, read, question, text)
    except Refusal as refusal:
        if from_script:
            raise
        progress = services.progress_in(notebook, read)
        return _page(request, progress, pages.asked(progress, question, text, str(refusal)), refusal.status)
    if from_script:
        return render(request, "lessons/updates.html", {**_context(progress), "asked": pages.asked(progress, question)})
    return redirect(reverse("lesson", args=[read.slug], fragment=f"ask-{question}"))


def _page(
    request: HttpRequest, progress: Progress, refused: pages.Asked | None = None, status: int = 200
) -> HttpResponse:
    context = {**_context(progress), "content": content_of(progress.lesson), "body": pages.body(progress, refused)}
    return render(request, "lessons/lesson.html", context, status=status)


def _context(progress: Progress) -> dict[str, Any]:
    read = progress.lesson
    following = next((each for each in lessons() if each.number > read.number), None)
    return {"lesson": read, "progress": progress, "following": following, "here": reverse("lesson", args=[read.slug])}

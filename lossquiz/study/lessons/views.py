"""The lessons' pages. With JavaScript an answer replaces only its feedback. Without, it reloads the page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.lessons import Lesson, content_of, lessons
from lossquiz.accounts.visitors import limit_rate, open_to_visitors
from lossquiz.answering.forms import answers_to_mark, posted_answers
from lossquiz.answering.views import show_reading
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.htmx import is_htmx
from lossquiz.study.lessons.pages import LessonBox, body, box_for
from lossquiz.study.lessons.progress import LessonProgress, answer, progress_in
from lossquiz.study.store import Store, with_store


@open_to_visitors
@with_store
def index(request: HttpRequest, store: Store) -> HttpResponse:
    notes = store.notes()
    everything = [LessonProgress(each, notes.get(each.slug, {})) for each in lessons()]
    upcoming = next((each for each in everything if each.state != "complete"), None)
    return render(request, "lessons/index.html", {"title": "Lessons", "everything": everything, "upcoming": upcoming})


@open_to_visitors
@with_store
def lesson(request: HttpRequest, store: Store, slug: str) -> HttpResponse:
    read = _lesson(slug)
    if request.method == "POST":
        return _answer(request, store, read)
    return _page(request, progress_in(store, read))


@open_to_visitors
@require_POST
def preview(request: HttpRequest, slug: str, question: str) -> HttpResponse:
    return show_reading(request, (ask.part for ask in content_of(_lesson(slug)).asks.values()), question)


@open_to_visitors
@require_POST
@with_store
def restart(request: HttpRequest, store: Store, slug: str) -> HttpResponse:
    store.clear_lesson(_lesson(slug).slug)
    return redirect("lesson", slug)


def _lesson(slug: str) -> Lesson:
    for each in lessons():
        if each.slug == slug:
            return each
    raise Http404


def _answer(request: HttpRequest, store: Store, read: Lesson) -> HttpResponse:
    question = request.POST.get("_question", "")
    if not (ask := content_of(read).asks.get(question)):
        raise Http404
    posted = posted_answers(request, [ask.part])
    try:
        limit_rate(request, "lesson answers", person=60)
        progress = answer(store, read, question, answers_to_mark(posted)[question])
    except Refusal as refusal:
        if is_htmx(request):
            raise
        progress = progress_in(store, read)
        return _page(request, progress, box_for(progress, question, posted[question], str(refusal)), refusal.status)
    if is_htmx(request):
        return render(request, "lessons/updates.html", {**_context(progress), "boxes": [box_for(progress, question)]})
    return redirect(reverse("lesson", args=[read.slug], fragment=f"ask-{question}"))


def _page(
    request: HttpRequest, progress: LessonProgress, refused: LessonBox | None = None, status: int = 200
) -> HttpResponse:
    context = {**_context(progress), "content": content_of(progress.lesson), "body": body(progress, refused)}
    return render(request, "lessons/lesson.html", context, status=status)


def _context(progress: LessonProgress) -> dict[str, Any]:
    read = progress.lesson
    following = next((each for each in lessons() if each.number > read.number), None)
    return {"lesson": read, "progress": progress, "following": following, "here": reverse("lesson", args=[read.slug])}

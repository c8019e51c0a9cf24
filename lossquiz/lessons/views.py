from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from exercises.lessons import lessons
from lossquiz.accounts.visitors import open_to_visitors
from lossquiz.ui.errors import notice


@open_to_visitors
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "lessons/index.html", {"title": "Lessons", "lessons": lessons()})


@open_to_visitors
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    for each in lessons():
        if each.slug == slug:
            return notice(request, each.title, each.summary)
    raise Http404

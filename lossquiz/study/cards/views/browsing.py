from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from exercises.cards import built_in_decks
from exercises.cards.writing import anki_text
from lossquiz.accounts.request import Request
from lossquiz.accounts.visitors import View, open_to_visitors
from lossquiz.courses import files
from lossquiz.study.cards.access import open_deck
from lossquiz.study.cards.reviewing import Progress
from lossquiz.study.cards.shelf import shelf

PAGE = 25


def open_if_built_in(view: View) -> View:
    """A visitor who follows a link to a course's deck is asked to sign in."""

    @open_to_visitors
    @wraps(view)
    def guarded(request: HttpRequest, name: str, **arguments: Any) -> HttpResponse:
        return (login_required(view) if name.isdecimal() else view)(request, name=name, **arguments)

    return guarded


@open_to_visitors
def cards(request: HttpRequest) -> HttpResponse:
    listings, built_in = shelf(request.user), len(built_in_decks())
    context = {"whole": listings[0], "topics": listings[1:built_in], "of_courses": listings[built_in:]}
    return render(request, "cards/cards.html", context)


@open_if_built_in
def deck(request: HttpRequest, name: str) -> HttpResponse:
    opened = open_deck(request.user, name)
    page = Paginator(opened.cards, PAGE).get_page(request.GET.get("page"))
    progress = Progress(request.user, opened) if request.user.is_authenticated else None
    rows = [(card, progress and progress.when_due(card)) for card in page]
    return render(request, "cards/deck.html", {"deck": opened, "page": page, "rows": rows, "progress": progress})


def anki_file(request: HttpRequest, name: str) -> HttpResponse:
    opened = open_deck(request.user, name)
    return files.download(anki_text(opened), "text/plain; charset=utf-8", opened.title, "txt")


@require_POST
def forget(request: Request, name: str) -> HttpResponse:
    Progress(request.user, open_deck(request.user, name)).forget()
    messages.success(request, "Every card in this deck is new to you again.")
    return redirect("deck", name)

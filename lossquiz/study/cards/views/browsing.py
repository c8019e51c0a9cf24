"""The list of decks, and a deck's own page and file."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from exercises.cards import built_in_decks
from exercises.cards.writing import anki_text
from lossquiz.accounts.visitors import View, open_to_visitors
from lossquiz.core.ui.forms import page_of
from lossquiz.courses import files
from lossquiz.study.cards.access import open_deck
from lossquiz.study.cards.listings import deck_listings
from lossquiz.study.store import Store, with_store

PAGE = 25


def open_if_built_in(view: View) -> View:
    """Opens a view to visitors for the built-in decks. For a course's deck, it asks them to sign in."""

    @open_to_visitors
    @wraps(view)
    def guarded(request: HttpRequest, name: str, **arguments: Any) -> HttpResponse:
        return (login_required(view) if name.isdecimal() else view)(request, name=name, **arguments)

    return guarded


@open_to_visitors
def cards(request: HttpRequest) -> HttpResponse:
    listings, built_in = deck_listings(request.user), len(built_in_decks())
    context = {"whole": listings[0], "topics": listings[1:built_in], "of_courses": listings[built_in:]}
    return render(request, "cards/cards.html", context)


@open_if_built_in
@with_store
def deck(request: HttpRequest, store: Store, name: str) -> HttpResponse:
    opened = open_deck(request.user, name)
    page = page_of(request, opened.cards, PAGE)
    reviews = store.reviews(opened)
    rows = [(card, reviews.when_due(card)) for card in page]
    return render(request, "cards/deck.html", {"deck": opened, "page": page, "rows": rows, "reviews": reviews})


def anki_file(request: HttpRequest, name: str) -> HttpResponse:
    opened = open_deck(request.user, name)
    return files.download(anki_text(opened), "text/plain; charset=utf-8", opened.title, "txt")


@open_if_built_in
@require_POST
@with_store
def forget(request: HttpRequest, store: Store, name: str) -> HttpResponse:
    store.reviews(open_deck(request.user, name)).forget()
    if "again" in request.POST:
        return redirect("study", name)
    messages.success(request, "Every card in this deck is new to you again.")
    return redirect("deck", name)

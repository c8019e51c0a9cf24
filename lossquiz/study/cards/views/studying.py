"""One card at a time. A typed answer rates itself; for any other card the learner turns it over and says."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from fsrs import Rating

from exercises.cards import Card
from exercises.lessons import passage_at
from lossquiz.answering.boxes import Box
from lossquiz.answering.views import show_reading
from lossquiz.core.refusal import Refusal
from lossquiz.study.cards.access import OpenDeck, open_deck
from lossquiz.study.cards.reviewing import Progress, assess
from lossquiz.study.cards.views.browsing import open_if_built_in
from lossquiz.study.cards.visiting import Visit


@open_if_built_in
def study(request: HttpRequest, name: str) -> HttpResponse:
    deck, user = open_deck(request.user, name), request.user
    way = Progress(user, deck) if user.is_authenticated else Visit(deck, request.GET.get("left"))
    if request.method != "POST":
        return _show(request, deck, way, way.next_card())
    card, answer = deck.card(request.POST.get("card", "")), request.POST.get("answer", "")
    try:
        rating, marking = assess(request, card, request.POST.get("rating"), None if "show" in request.POST else answer)
    except Refusal as refusal:
        return _show(request, deck, way, card, answer=answer, problem=str(refusal), status=refusal.status)
    if rating is None:
        return _show(request, deck, way, card, answer=answer, marking=marking)
    onward = _record(request, way, card, rating)
    return _show(request, deck, way, card, marking=marking, onward=onward) if card.typed else redirect(onward)


@open_if_built_in
@require_POST
def preview(request: HttpRequest, name: str, id: str) -> HttpResponse:
    return show_reading(request, [open_deck(request.user, name).card(id).part], "answer")


def _record(request: HttpRequest, way: Progress | Visit, card: Card, rating: Rating) -> str:
    """The address of the next card."""
    if isinstance(way, Visit):
        return reverse("study", args=[way.deck.name], query={"left": way.left_after(rating != Rating.Again)})
    before = request.POST.get("reviews", "")
    way.review(card, rating, int(before[:9]) if before.isdecimal() else None)
    return request.path


def _show(
    request: HttpRequest, deck: OpenDeck, way: Progress | Visit, card: Card | None, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"deck": deck, "card": card}
    if card:
        context |= {"guidance": Box(card.part).guidance, "passage": passage_at(card.passage)}
    if isinstance(way, Visit):
        context |= {"visit": way, "ratings": {Rating.Again: "comes back soon", Rating.Good: "done for now"}}
    elif card:
        context |= {"reviews": way.reviews_of(card), "when_due": way.when_due(card), "ratings": way.waits(card)}
    context["progress"] = way if isinstance(way, Progress) else None
    return render(request, "cards/study.html", context, status=status)

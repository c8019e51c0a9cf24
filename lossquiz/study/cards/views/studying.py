"""Shows one card at a time. A typed answer rates itself; for any other card the learner turns it over and says."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from exercises.cards import Card
from exercises.lessons import passage_at
from exercises.questions.marking import Marking
from exercises.questions.model import without_key
from lossquiz.answering.boxes import Box
from lossquiz.answering.forms import answers_to_mark, posted_answers
from lossquiz.answering.views import show_reading
from lossquiz.core.refusal import Refusal
from lossquiz.study.cards.access import open_deck
from lossquiz.study.cards.reviews import Reviews, assess
from lossquiz.study.cards.views.browsing import open_if_built_in
from lossquiz.study.store import Store, with_store


@open_if_built_in
@with_store
def study(request: HttpRequest, store: Store, name: str) -> HttpResponse:
    reviews = store.reviews(open_deck(request.user, name))
    if request.method != "POST":
        return _show(request, reviews, reviews.next_card())
    card = reviews.deck.card(request.POST.get("card", ""))
    try:
        is_answered = card.typed and "show" not in request.POST
        answer = answers_to_mark(posted_answers(request, [card.part]))["answer"] if is_answered else None
        rating, marking = assess(request, card, request.POST.get("rating"), answer)
    except Refusal as refusal:
        return _show(request, reviews, card, problem=str(refusal), status=refusal.status)
    if rating is None:
        return _show(request, reviews, card, marking)
    before = request.POST.get("reviews", "")
    reviews.review(card, rating, int(before[:9]) if before.isdecimal() else None)
    return _show(request, reviews, card, marking, is_checked=True) if card.typed else redirect("study", name)


@open_if_built_in
@require_POST
def preview(request: HttpRequest, name: str, id: str) -> HttpResponse:
    return show_reading(request, [open_deck(request.user, name).card(id).part], "answer")


def _show(
    request: HttpRequest,
    reviews: Reviews,
    card: Card | None,
    marking: Marking | None = None,
    status: int = 200,
    **context: Any,
) -> HttpResponse:
    context |= {"deck": reviews.deck, "card": card, "reviews": reviews}
    if card:
        text = request.POST.get("answer", "")
        context |= {
            "box": Box(without_key(card.part), text, text, marking),
            "passage": passage_at(card.passage),
            "times_reviewed": reviews.times_reviewed(card),
            "when_due": reviews.when_due(card),
            "ratings": reviews.waits(card),
        }
    return render(request, "cards/study.html", context, status=status)

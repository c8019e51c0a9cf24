from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from ninja import Field, Schema

from exercises.cards import Card
from exercises.cards.formulas import as_written
from lossquiz.accounts.request import Request
from lossquiz.api.routing import NO_CONTENT, Router
from lossquiz.api.schemas import Line, Text, showing
from lossquiz.core.refusal import Refusal
from lossquiz.study.cards import services
from lossquiz.study.cards.access import open_deck
from lossquiz.study.cards.listings import Listing, deck_listings
from lossquiz.study.cards.reviews import ScheduledReviews, assess
from lossquiz.study.cards.views.browsing import anki_file

router = Router(__name__, tags=["cards"])

Title = Annotated[Line, Field(min_length=1, max_length=200)]


class DeckIn(Schema):
    title: Title
    published: bool = True


class DeckChange(Schema):
    title: Title | None = None
    published: bool | None = None


class DeckOut(Schema):
    id: str = Field(alias="name")
    title: str
    published: bool


@showing(Listing, "size seen due")
class ListingOut(DeckOut):
    course: int | None = Field(None, alias="course.id")


class CardIn(Schema):
    front: Text
    back: Text
    formula: Line = ""
    letters: Line = Field("", max_length=300)


class CardOut(CardIn):
    id: str
    due_at: datetime | None = None


class ImportIn(Schema):
    text: Text
    between_sides: Text = Field("", max_length=20)
    between_cards: Text = Field("", max_length=20)
    typed: bool = True
    preview: bool = False


@showing(services.Imported, "added updated notes")
class ImportOut(Schema):
    cards: list[CardIn]

    @staticmethod
    def resolve_cards(imported: services.Imported) -> list[dict[str, str]]:
        return list(map(as_written, imported.cards))


class ReviewIn(Schema):
    rating: Literal["again", "hard", "good", "easy"] | None = None
    answer: Text | None = None


class CardReviewOut(Schema):
    verdict: str | None = None
    message: str = ""
    due_at: datetime | None = None


router.forward("GET /decks", "list_decks", deck_listings, list[ListingOut])
router.forward("DELETE /decks/{slug:name}", "delete_deck", services.delete_deck, NO_CONTENT)
router.forward("DELETE /decks/{slug:name}/cards/{slug:id}", "delete_card", services.delete_card, NO_CONTENT)


router.forward("POST /courses/{id:id}/decks", "create_deck", services.create_deck, {201: DeckOut}, DeckIn)
router.forward("PATCH /decks/{slug:name}", "change_deck", services.change_deck, DeckOut, DeckChange)
router.forward("POST /decks/{slug:name}/import", "import_cards", services.import_cards, ImportOut, ImportIn)


@router.get("/decks/{slug:name}/anki.txt")
def download_deck(request: Request, name: str) -> HttpResponse:
    return anki_file(request, name)


@router.get("/decks/{slug:name}/cards", response=list[CardOut])
def list_cards(request: Request, name: str) -> list[dict[str, Any]]:
    reviews = ScheduledReviews(request.user, open_deck(request.user, name))
    due = {id: memory.due_at for id, memory in reviews.memories.items()}
    return [{**_card(card), "due_at": due.get(card.id)} for card in reviews.deck.cards]


@router.post("/decks/{slug:name}/cards", response={201: CardOut})
def add_card(request: Request, name: str, body: CardIn) -> dict[str, str]:
    return _card(services.save_card(request.user, name, None, **body.dict()))


@router.put("/decks/{slug:name}/cards/{slug:id}", response=CardOut)
def change_card(request: Request, name: str, id: str, body: CardIn) -> dict[str, str]:
    return _card(services.save_card(request.user, name, id, **body.dict()))


@router.post("/decks/{slug:name}/cards/{slug:id}/reviews", response=CardReviewOut)
def review_card(request: Request, name: str, id: str, body: ReviewIn) -> dict[str, Any]:
    deck = open_deck(request.user, name)
    card, reviews = deck.card(id), ScheduledReviews(request.user, deck)
    if (body.answer if card.typed else body.rating) is None:
        raise Refusal("This card is typed. Send `answer`." if card.typed else "This card is self-rated. Send `rating`.")
    rating, marking = assess(request, card, body.rating, body.answer)
    return {**(asdict(marking) if marking else {}), "due_at": rating and reviews.review(card, rating).due_at}


def _card(card: Card) -> dict[str, str]:
    return {"id": card.id, **as_written(card)}

from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from fsrs import Rating
from ninja import Field, Router, Schema
from ninja.pagination import paginate
from pydantic import StringConstraints

from exercises.cards import Card
from exercises.cards.formulas import as_written
from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.cards import services
from lossquiz.cards.access import open_deck
from lossquiz.cards.models import CourseDeck
from lossquiz.cards.reviewing import Progress, limit_reviews, rating_earned
from lossquiz.cards.shelf import Listing, shelf
from lossquiz.cards.views.browsing import download
from lossquiz.refusal import Refusal

router = Router(tags=["cards"])

Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f]+$")]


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


class ListingOut(DeckOut):
    course: int | None = Field(None, alias="course.id")
    size: int
    seen: int
    due: int


class CardIn(Schema):
    front: str
    back: str
    formula: str = ""
    letters: str = Field("", max_length=300)


class CardOut(CardIn):
    id: str
    due_at: datetime | None = None


class ImportIn(Schema):
    text: str
    between_sides: str = Field("", max_length=20)
    between_cards: str = Field("", max_length=20)
    typed: bool = True
    preview: bool = False


class ImportOut(Schema):
    added: int
    updated: int
    notes: list[str]
    cards: list[CardIn]

    @staticmethod
    def resolve_cards(imported: services.Imported) -> list[dict[str, str]]:
        return list(map(as_written, imported.cards))


class ReviewIn(Schema):
    rating: Literal["again", "hard", "good", "easy"] | None = None
    answer: str | None = None


class ReviewOut(Schema):
    verdict: str | None = None
    message: str = ""
    due_at: datetime | None = None


@router.get("/decks", response=list[ListingOut])
@paginate(Paging)
def list_decks(request: Request) -> list[Listing]:
    return shelf(request.user)


@router.post("/courses/{id:id}/decks", response={201: DeckOut})
def create_deck(request: Request, id: int, body: DeckIn) -> CourseDeck:
    return services.create_deck(request.user, id, **body.dict())


@router.patch("/decks/{slug:name}", response=DeckOut)
def change_deck(request: Request, name: str, body: DeckChange) -> CourseDeck:
    return services.change_deck(request.user, name, **body.dict())


@router.delete("/decks/{slug:name}", response={204: None})
def delete_deck(request: Request, name: str) -> None:
    services.delete_deck(request.user, name)


@router.get("/decks/{slug:name}/anki.txt")
def download_deck(request: Request, name: str) -> HttpResponse:
    return download(request, name=name)


@router.post("/decks/{slug:name}/import", response=ImportOut)
def import_cards(request: Request, name: str, body: ImportIn) -> services.Imported:
    return services.import_cards(request.user, name, **body.dict())


@router.get("/decks/{slug:name}/cards", response=list[CardOut])
@paginate(Paging)
def list_cards(request: Request, name: str) -> list[dict[str, Any]]:
    progress = Progress(request.user, open_deck(request.user, name))
    due = {id: memory.due_at for id, memory in progress.memories.items()}
    return [{**_card(card), "due_at": due.get(card.id)} for card in progress.deck.cards]


@router.post("/decks/{slug:name}/cards", response={201: CardOut})
def add_card(request: Request, name: str, body: CardIn) -> dict[str, str]:
    return _card(services.save_card(request.user, name, None, **body.dict()))


@router.put("/decks/{slug:name}/cards/{slug:id}", response=CardOut)
def change_card(request: Request, name: str, id: str, body: CardIn) -> dict[str, str]:
    return _card(services.save_card(request.user, name, id, **body.dict()))


@router.delete("/decks/{slug:name}/cards/{slug:id}", response={204: None})
def delete_card(request: Request, name: str, id: str) -> None:
    services.delete_card(request.user, name, id)


@router.post("/decks/{slug:name}/cards/{slug:id}/reviews", response=ReviewOut)
def review_card(request: Request, name: str, id: str, body: ReviewIn) -> dict[str, Any]:
    deck = open_deck(request.user, name)
    card, progress = deck.card(id), Progress(request.user, deck)
    limit_reviews(request)
    if not card.typed and body.rating:
        return {"due_at": progress.review(card, Rating[body.rating.title()]).due_at}
    if not card.typed or body.answer is None:
        raise Refusal("This card is typed. Send `answer`." if card.typed else "This card is self-rated. Send `rating`.")
    marking = card.mark(body.answer)
    if marking.verdict == "invalid":
        return asdict(marking)
    return {**asdict(marking), "due_at": progress.review(card, rating_earned(marking)).due_at}


def _card(card: Card) -> dict[str, str]:
    return {"id": card.id, **as_written(card)}

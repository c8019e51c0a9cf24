"""What instructors do to a course's decks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404

from exercises.cards.card import MOST_CARDS, Card, checked_side
from exercises.cards.formulas import typed_fields
from exercises.cards.merging import merged
from exercises.cards.reading import read_cards
from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal, as_refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Course
from lossquiz.study.cards.access import editable_deck, row_id
from lossquiz.study.models import CourseCard, CourseDeck

MOST_DECKS = 200


@dataclass(frozen=True)
class Imported:
    cards: list[Card]
    notes: list[str]
    added: int
    updated: int


def create_deck(user: User, course_id: int, title: str, published: bool = True) -> CourseDeck:
    membership(user, course_id, INSTRUCTORS)
    if CourseDeck.objects.filter(course_id=course_id).count() >= MOST_DECKS:
        raise Refusal(f"A course holds at most {MOST_DECKS} decks.")
    return CourseDeck.objects.create(course_id=course_id, title=title, published=published)


def change_deck(user: User, name: str, title: str | None = None, published: bool | None = None) -> CourseDeck:
    deck = editable_deck(user, name)
    deck.title, deck.published = title or deck.title, deck.published if published is None else published
    deck.save()
    return deck


def delete_deck(user: User, name: str) -> None:
    editable_deck(user, name).delete()


def editable_card(user: User, name: str, id: str) -> CourseCard:
    return get_object_or_404(editable_deck(user, name).cards, pk=row_id(id))


def save_card(user: User, name: str, id: str | None, front: str, back: str, formula: str, letters: str) -> Card:
    """Adds a card, or with `id` changes one. Students keep their progress on a changed card."""
    stored = editable_card(user, name, id) if id else CourseCard(deck=editable_deck(user, name))
    with as_refusal():
        stored.front, stored.back = checked_side(front, "front"), checked_side(back, "back")
        stored.typed = typed_fields(formula.strip(), letters) if formula.strip() else None
    with transaction.atomic():
        cards = _locked_cards(stored.deck)
        if any(card.front == stored.front and card.pk != stored.pk for card in cards):
            raise Refusal("Another card in this deck has the same front.", 409)
        _require_room(len(cards) + (id is None))
        stored.save()
    return stored.card


def delete_card(user: User, name: str, id: str) -> None:
    editable_card(user, name, id).delete()


def import_cards(user: User, name: str, text: str, preview: bool, **options: Any) -> Imported:
    """Adds and updates cards from a text, or previews that. `options` are those of `read_cards`."""
    deck = editable_deck(user, name)
    with as_refusal():
        found = read_cards(text, **options)
    with transaction.atomic():
        held = [stored.card for stored in _locked_cards(deck)]
        changes = merged(held, found.cards)
        new, changed = changes.new, changes.changed
        _require_room(len(held) + len(new))
        if not preview:
            _add(deck, new)
            rows = [CourseCard(pk=int(card.id), back=card.back, typed=card.typed) for card in changed]
            CourseCard.objects.bulk_update(rows, ["back", "typed"], batch_size=100)
    return Imported(found.cards, changes.notes + found.notes, len(new), len(changed))


def copy_decks(source: Course, course: Course) -> None:
    for deck in CourseDeck.objects.filter(course=source).prefetch_related("cards"):
        twin = CourseDeck.objects.create(course=course, title=deck.title, published=deck.published)
        _add(twin, [stored.card for stored in deck.cards.all()])


def _add(deck: CourseDeck, cards: Sequence[Card]) -> None:
    rows = (CourseCard(deck=deck, front=card.front, back=card.back, typed=card.typed) for card in cards)
    CourseCard.objects.bulk_create(rows)


def _locked_cards(deck: CourseDeck) -> list[CourseCard]:
    return list(CourseDeck.objects.select_for_update(no_key=True).get(pk=deck.pk).cards.all())


def _require_room(size: int) -> None:
    if size > MOST_CARDS:
        raise Refusal(f"A deck holds at most {MOST_CARDS:,} cards, and this would make {size:,}.")

"""The decks that somebody may study, with how far they are in each."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from exercises.cards import Deck, built_in_decks
from lossquiz.core.ui.links import site_path
from lossquiz.courses.models import Course
from lossquiz.study.cards.access import Reader, course_decks
from lossquiz.study.cards.schedule import is_due
from lossquiz.study.models import CourseDeck, Memory


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    size: int
    seen: int
    due: int
    course: Course | None = None
    published: bool = True


class Link(NamedTuple):
    name: str
    title: str
    path: str


def deck_listings(reader: Reader) -> list[Listing]:
    """The built-in decks, then those of the reader's courses."""
    seen, due = _counts(reader)
    listings = []
    for deck in built_in_decks().values():
        has_seen, has_due = (sum(count[card.id] for card in deck.cards) for count in (seen, due))
        listings.append(Listing(deck.name, deck.title, len(deck.cards), has_seen, has_due))
    if reader.is_authenticated:
        sized = course_decks(reader).select_related("course").annotate(size=Count("cards")).order_by("course", "pk")
        listings += [
            Listing(each.name, each.title, each.size, seen[each.name], due[each.name], each.course, each.published)
            for each in sized
        ]
    return listings


def linkable_decks(course_id: int) -> list[Link]:
    """The decks that an LMS may point the course's students to. Rights are checked when a link is followed."""
    published = CourseDeck.objects.filter(course_id=course_id, published=True)
    decks: list[Deck | CourseDeck] = [*built_in_decks().values(), *published]
    return [Link(deck.name, deck.title, site_path("deck", deck.name)) for deck in decks]


def _counts(reader: Reader) -> tuple[Counter[str], Counter[str]]:
    """Counts the cards seen and the cards due: a built-in card by its id, and any other by its deck's name."""
    seen, due, now = Counter[str](), Counter[str](), timezone.now()
    if reader.is_authenticated:
        rows = Memory.objects.filter(user=reader).values_list("course_card__deck", "card", "state", "due_at")
        for deck, card, state, due_at in rows:
            seen[str(deck or card)] += 1
            due[str(deck or card)] += is_due(state, due_at, now)
    return seen, due

from typing import NamedTuple

from exercises.cards import Deck, built_in_decks
from lossquiz.core.ui.links import site_path
from lossquiz.study.models import CourseDeck


class Link(NamedTuple):
    name: str
    title: str
    path: str


def linkable_decks(course_id: int) -> list[Link]:
    """What an LMS may point the course's students to. Rights are checked when a link is followed."""
    published = CourseDeck.objects.filter(course_id=course_id, published=True)
    decks: list[Deck | CourseDeck] = [*built_in_decks().values(), *published]
    return [Link(deck.name, deck.title, site_path("deck", deck.name)) for deck in decks]

"""Who may study or change which deck. A deck's name is a built-in one's, or a course deck's id."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from exercises.cards import Card, Deck, built_in_decks
from lossquiz.accounts.models import User
from lossquiz.courses.access import membership, places_of
from lossquiz.courses.models import EVERYONE, INSTRUCTORS, STAFF, Membership, Role
from lossquiz.study.models import CourseDeck

Reader = User | AnonymousUser


@dataclass(frozen=True)
class OpenDeck(Deck):
    """A deck that somebody may study. The other fields are a course deck's."""

    stored: CourseDeck | None = None
    member: Membership | None = None

    def card(self, id: str) -> Card:
        if card := next((card for card in self.cards if card.id == id), None):
            return card
        raise Http404


def open_deck(reader: Reader, name: str) -> OpenDeck:
    if deck := built_in_decks().get(name):
        return OpenDeck(deck.name, deck.title, deck.cards)
    stored, member = _course_deck(reader, name, EVERYONE)
    return OpenDeck(stored.name, stored.title, [each.card for each in stored.cards.all()], stored, member)


def editable_deck(user: User, name: str) -> CourseDeck:
    if name in built_in_decks():
        raise PermissionDenied("A built-in deck cannot be changed. Download it, and import it into a course's deck.")
    return _course_deck(user, name, INSTRUCTORS)[0]


def course_decks(user: User) -> QuerySet[CourseDeck]:
    places = places_of(user)
    as_member = Q(course__in=places.values("course"), published=True)
    return CourseDeck.objects.filter(as_member | Q(course__in=places.filter(role__in=STAFF).values("course")))


def row_id(name: str) -> int:
    if not (name.isascii() and name.isdecimal() and len(name) <= 18):
        raise Http404
    return int(name)


def _course_deck(reader: Reader, name: str, roles: Collection[Role]) -> tuple[CourseDeck, Membership]:
    if not reader.is_authenticated:
        raise Http404
    stored = get_object_or_404(course_decks(reader).select_related("course"), pk=row_id(name))
    return stored, membership(reader, stored.course_id, roles)

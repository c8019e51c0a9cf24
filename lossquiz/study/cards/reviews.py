"""Decides which card of a deck comes next, and records how each one went."""

from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from fsrs import Rating

from exercises.cards import Card
from exercises.questions.marking import Marking
from exercises.verdicts import Verdict
from lossquiz.accounts.models import User
from lossquiz.accounts.visitors import limit_rate
from lossquiz.courses.services import memberships_of
from lossquiz.study.cards.access import OpenDeck
from lossquiz.study.cards.schedule import Clock, after_review, is_due
from lossquiz.study.models import Memory

_RATINGS = {rating.name.lower(): rating for rating in Rating}
GAP = 4  # cards before a visitor's forgotten one comes back


class ScheduledReviews:
    """A signed-in person's way through a deck, in which each card comes back when it is due."""

    is_scheduled = True

    def __init__(self, user: User, deck: OpenDeck) -> None:
        self.user, self.deck, self.clock = user, deck, Clock(timezone.now(), _zone(user, deck))
        self.memories = {memory.card: memory for memory in self._rows()}

    @property
    def new(self) -> list[Card]:
        return [card for card in self.deck.cards if card.id not in self.memories]

    @property
    def due(self) -> list[Card]:
        """The cards that are due, the longest overdue first."""
        ids = {id for id, memory in self.memories.items() if is_due(memory.state, memory.due_at, self.clock.now)}
        due = (card for card in self.deck.cards if card.id in ids)
        return sorted(due, key=lambda card: self.memories[card.id].due_at)

    @property
    def when_next_due(self) -> str:
        return self.clock.describe(min(each.due_at for each in self.memories.values())) if self.memories else ""

    def next_card(self) -> Card | None:
        due = self.due
        ripe = [card for card in due if self.memories[card.id].due_at <= self.clock.now]
        return next(iter(ripe or self.new or due), None)

    def when_due(self, card: Card) -> str:
        """When the card is due, in words. Empty for a new card."""
        return self.clock.describe(self.memories[card.id].due_at) if card.id in self.memories else ""

    def times_reviewed(self, card: Card) -> int:
        return self.memories[card.id].reviews if card.id in self.memories else 0

    def waits(self, card: Card) -> dict[Rating, str]:
        memory = self.memories.get(card.id)
        return {rating: self.clock.wait(after_review(memory, rating, self.clock).due_at) for rating in Rating}

    @transaction.atomic
    def review(self, card: Card, rating: Rating, reviews_before: int | None = None) -> Memory:
        """Schedules the card again. With `reviews_before`, a review that is sent twice counts once."""
        User.objects.select_for_update(no_key=True).get(pk=self.user.pk)  # a first review has no row to lock
        memory = Memory.objects.filter(user=self.user, card=card.id).first()
        if memory and reviews_before not in (None, memory.reviews):
            return memory
        after = after_review(memory, rating, self.clock)
        after.pk, after.user, after.card = memory.pk if memory else None, self.user, card.id
        after.course_card_id = int(card.id) if self.deck.stored else None
        after.save()
        self.memories[card.id] = after
        return after

    def forget(self) -> None:
        self._rows().delete()

    def _rows(self) -> QuerySet[Memory]:
        own = Memory.objects.filter(user=self.user)
        if self.deck.stored:
            return own.filter(course_card__deck=self.deck.stored)
        return own.filter(card__in=[card.id for card in self.deck.cards])


class SinglePass:
    """A visitor's way through a deck: each card once, and a forgotten one again soon."""

    is_scheduled = False

    def __init__(self, deck: OpenDeck, passes: dict[str, list[int]]) -> None:
        self.deck, self.passes = deck, passes  # for each deck begun, the places of the cards to come. Changed in place

    @property
    def left(self) -> list[int]:
        places = range(len(self.deck.cards))
        return [place for place in self.passes.get(self.deck.name, places) if place in places]

    def next_card(self) -> Card | None:
        return next((self.deck.cards[place] for place in self.left), None)

    def when_due(self, card: Card) -> str:
        return ""

    def times_reviewed(self, card: Card) -> int:
        return 0

    def waits(self, card: Card) -> dict[Rating, str]:
        return {Rating.Again: "comes back soon", Rating.Good: "done for now"}

    def review(self, card: Card, rating: Rating, reviews_before: int | None = None) -> None:
        place = self.deck.cards.index(card)
        self.passes[self.deck.name] = rest = [other for other in self.left if other != place]
        if rating == Rating.Again:
            rest.insert(GAP, place)

    def forget(self) -> None:
        self.passes.pop(self.deck.name, None)


Reviews = ScheduledReviews | SinglePass


def assess(
    request: HttpRequest, card: Card, rating: str | None, answer: str | None
) -> tuple[Rating | None, Marking | None]:
    """Rates a card. A typed one is rated by its answer alone: none is a miss, and an unreadable one gives no rating."""
    limit_rate(request, "reviews", person=120)
    if not card.typed:
        return _RATINGS.get(rating or ""), None
    if answer is None:
        return Rating.Again, None
    marking = card.mark(answer)
    return {Verdict.CORRECT: Rating.Good, Verdict.INCORRECT: Rating.Again}.get(marking.verdict), marking


def _zone(user: User, deck: OpenDeck) -> ZoneInfo:
    """The time zone of the deck's course, or else of the person's newest course."""
    if deck.stored:
        return ZoneInfo(deck.stored.course.time_zone)
    member = memberships_of(user).first()
    return ZoneInfo(member.course.time_zone if member else "UTC")

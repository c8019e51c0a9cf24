"""One signed-in person's progress through a deck."""

from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from fsrs import Rating

from exercises.cards import Card
from exercises.questions.marking import Marking
from lossquiz.accounts.models import User
from lossquiz.accounts.visitors import limit_rate
from lossquiz.courses.services import memberships_of
from lossquiz.study.cards.access import OpenDeck
from lossquiz.study.cards.models import Memory
from lossquiz.study.cards.schedule import Clock, after_review, is_due

_RATINGS = {rating.name.lower(): rating for rating in Rating}


class Progress:
    def __init__(self, user: User, deck: OpenDeck) -> None:
        self.user, self.deck, self.clock = user, deck, Clock(timezone.now(), _zone(user, deck))
        self.memories = {memory.card: memory for memory in self._rows()}

    @property
    def new(self) -> list[Card]:
        return [card for card in self.deck.cards if card.id not in self.memories]

    @property
    def due(self) -> list[Card]:
        """The longest overdue first."""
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
        """Empty for a new card."""
        return self.clock.describe(self.memories[card.id].due_at) if card.id in self.memories else ""

    def reviews_of(self, card: Card) -> int:
        return self.memories[card.id].reviews if card.id in self.memories else 0

    def waits(self, card: Card) -> dict[Rating, str]:
        memory = self.memories.get(card.id)
        return {rating: self.clock.wait(after_review(memory, rating, self.clock).due_at) for rating in Rating}

    @transaction.atomic
    def review(self, card: Card, rating: Rating, reviews_before: int | None = None) -> Memory:
        """With `reviews_before`, a review that is sent twice counts once."""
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


def assess(
    request: HttpRequest, card: Card, rating: str | None, answer: str | None
) -> tuple[Rating | None, Marking | None]:
    """A typed card is rated by its answer alone, and not at all by an unreadable one. No answer is a miss."""
    limit_rate(request, "reviews", person=120)
    if not card.typed:
        return _RATINGS.get(rating or ""), None
    if answer is None:
        return Rating.Again, None
    marking = card.mark(answer)
    return {"correct": Rating.Good, "incorrect": Rating.Again}.get(marking.verdict), marking


def _zone(user: User, deck: OpenDeck) -> ZoneInfo:
    """That of the deck's course, or else of the person's newest course."""
    if deck.stored:
        return ZoneInfo(deck.stored.course.time_zone)
    member = memberships_of(user).first()
    return ZoneInfo(member.course.time_zone if member else "UTC")

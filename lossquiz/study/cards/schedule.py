"""When a card comes back. FSRS gives the interval, and whole days are counted on the learner's calendar."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import fsrs

from lossquiz.study.models import Memory

SOON = timedelta(minutes=20)
_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)  # so that a button's promise is kept


@dataclass(frozen=True)
class Clock:
    now: datetime
    zone: ZoneInfo

    def days_until(self, moment: datetime) -> int:
        return (moment.astimezone(self.zone).date() - self.now.astimezone(self.zone).date()).days

    def morning_in(self, days: int) -> datetime:
        day = self.now.astimezone(self.zone).date() + timedelta(days)
        return datetime.combine(day, time.min, self.zone).astimezone(UTC)

    def describe(self, due_at: datetime) -> str:
        """A due date in words, to follow "due"."""
        minutes, days = round((due_at - self.now) / timedelta(minutes=1)), self.days_until(due_at)
        if minutes < 1:
            return "now"
        if minutes < 60:
            return f"in {minutes} min"
        local = due_at.astimezone(self.zone)
        return "tomorrow" if days == 1 else f"on {local:%a} {local.day} {local:%b %Y}"

    def wait(self, due_at: datetime) -> str:
        """The time until a due date, short enough for a button."""
        days = self.days_until(due_at)
        if due_at != self.morning_in(days):
            return self.describe(due_at).removeprefix("in ")
        return "1 day" if days == 1 else f"{days:,} days"


def is_due(state: int, due_at: datetime, now: datetime) -> bool:
    """Whether to show the card now. One that is still being learnt is not worth waiting minutes for."""
    return due_at <= (now if state == fsrs.State.Review else now + SOON)


def after_review(memory: Memory | None, rating: fsrs.Rating, clock: Clock) -> Memory:
    """The memory that a review would leave, not saved and with no owner."""
    before = fsrs.Card(card_id=0)
    if memory:
        # FSRS counts periods of 24 hours, and would take last night's review for one of today's.
        last = clock.now + timedelta(min(clock.days_until(memory.reviewed_at), 0))
        before = fsrs.Card(0, fsrs.State(memory.state), memory.step, memory.stability, memory.difficulty, None, last)
    card, _ = _SCHEDULER.review_card(before, rating, clock.now)
    days = (card.due - clock.now).days
    return Memory(
        reviews=memory.reviews + 1 if memory else 1,
        state=card.state.value,
        step=card.step,
        stability=card.stability,
        difficulty=card.difficulty,
        reviewed_at=clock.now,
        due_at=clock.morning_in(days) if days else card.due,
    )

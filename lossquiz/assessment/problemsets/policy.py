"""The rules that an instructor sets for a problem set."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from lossquiz.core.refusal import Refusal

EARLIEST, LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(2201, 1, 1, tzinfo=UTC)


class Kind(models.TextChoices):
    HOMEWORK = "homework"
    PRACTICE = "practice"
    EXAM = "exam"


class Counts(models.TextChoices):
    BEST = "best", "The best answer"
    LAST = "last", "The last answer"


class Verdicts(models.TextChoices):
    AT_ONCE = "at_once", "At once"
    AFTER_CLOSE = "after_close", "When it has closed for everybody"
    ON_RELEASE = "on_release", "When I release them"


class Hints(models.TextChoices):
    ALWAYS = "always", "On request"
    AFTER_MISS = "after_miss", "After a wrong answer"
    NEVER = "never", "Never"


class Solutions(models.TextChoices):
    WHEN_DONE = "when_done", "When right, or given up"
    AFTER_CLOSE = "after_close", "When it has closed for everybody"
    ON_RELEASE = "on_release", "When I release them"
    NEVER = "never", "Never"


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Policy(models.Model):
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.HOMEWORK)
    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, 10_000))
    late_window = models.PositiveSmallIntegerField(default=0, validators=between(0, 365))  # days after the due date
    late_credit = models.PositiveSmallIntegerField(default=50, validators=between(1, 100))  # per cent
    attempts = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, 100))
    penalty = models.PositiveSmallIntegerField(default=0, validators=between(0, 100))  # per cent, a wrong attempt
    counts = models.CharField(max_length=16, choices=Counts, default=Counts.BEST)
    versions = models.PositiveSmallIntegerField(default=1, validators=between(1, 100))
    draw = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, 500))
    verdicts = models.CharField(max_length=16, choices=Verdicts, default=Verdicts.AT_ONCE)
    hints = models.CharField(max_length=16, choices=Hints, default=Hints.ALWAYS)
    solutions = models.CharField(max_length=16, choices=Solutions, default=Solutions.WHEN_DONE)
    limit_guessing = models.BooleanField(default=False)
    open_book = models.BooleanField(default=False)  # the study pages stay open to a student whose exam is running

    class Meta:
        abstract = True

    @property
    def opening(self) -> datetime | None:
        return self.opens_at

    @property
    def is_exam(self) -> bool:
        return self.kind == Kind.EXAM

    @property
    def is_graded(self) -> bool:
        return self.kind != Kind.PRACTICE

    @property
    def withholds(self) -> bool:
        return self.verdicts != Verdicts.AT_ONCE

    def refuse_contradictions(self) -> None:
        require_likely(self.opens_at, self.due_at)
        if self.opens_at and self.due_at and self.due_at <= self.opens_at:
            raise Refusal("The due date must come after the opening date.")
        if self.minutes and not self.is_exam:
            raise Refusal("Only an exam has a time limit.")
        if self.late_window and self.is_exam:
            raise Refusal("An exam takes no late answers. Give a student an extension instead.")
        if self.withholds and self.solutions == Solutions.WHEN_DONE:
            raise Refusal("A solution would give the verdicts away. While they are withheld, solutions must wait too.")
        if self.withholds and self.hints == Hints.AFTER_MISS:
            raise Refusal("Hints after a wrong answer would give the verdicts away, and those are withheld.")
        if self.withholds and (self.attempts or self.penalty or self.versions > 1):
            raise Refusal(
                "While verdicts are withheld, students may change their answers freely and the last one counts. "
                "Clear the attempts, the penalty and the new numbers, or show verdicts at once."
            )


SETTINGS = [field.name for field in Policy._meta.fields]

_OPEN = {"verdicts": Verdicts.AT_ONCE, "hints": Hints.ALWAYS, "solutions": Solutions.WHEN_DONE, "minutes": None}
_CLOSED = {"verdicts": Verdicts.AFTER_CLOSE, "hints": Hints.NEVER, "solutions": Solutions.AFTER_CLOSE, "late_window": 0}
# Homework's default: too few attempts to guess with, and new numbers for whoever wants to try again.
_MASTERY = {"attempts": 3, "penalty": 0, "versions": 100, "limit_guessing": True}
_UNLIMITED = {"attempts": None, "penalty": 0, "versions": 1, "limit_guessing": False}
LIMITS = _MASTERY.keys()


def usual_for(kind: str, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that a kind brings with it, where the instructor has not `chosen` others."""
    if kind == Kind.EXAM:
        # Attempts mean nothing to a student who is not told that one was wrong.
        has_limits = any(chosen.get(name, usual) != usual for name, usual in _UNLIMITED.items())
        return _CLOSED | _UNLIMITED | ({"verdicts": Verdicts.AT_ONCE} if has_limits else {}) | dict(chosen)
    verdicts = chosen.get("verdicts", Verdicts.AT_ONCE)
    if verdicts != Verdicts.AT_ONCE:
        return _OPEN | _UNLIMITED | {"solutions": verdicts} | dict(chosen)
    is_usual = kind == Kind.HOMEWORK and chosen.keys().isdisjoint({"attempts", "penalty", "versions"})
    return _OPEN | (_MASTERY if is_usual else _UNLIMITED) | dict(chosen)


def changed_by(policy: Policy, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that an instructor has `chosen`, with the defaults that give way to them."""
    changed = {name: value for name, value in chosen.items() if value != getattr(policy, name)}
    defaults = _MASTERY if policy.limit_guessing else _UNLIMITED
    own = {name: getattr(policy, name) for name, usual in defaults.items() if getattr(policy, name) != usual}
    if "kind" in changed:
        counts = {"counts": Counts.BEST} if policy.withholds else {}
        return counts | usual_for(changed["kind"], own | changed)
    withholds = changed.get("verdicts", Verdicts.AT_ONCE) != Verdicts.AT_ONCE
    if policy.limit_guessing and (withholds or (not own and changed.keys() & {"attempts", "penalty", "versions"})):
        return _UNLIMITED | own | dict(chosen)
    return changed


def require_likely(*dates: datetime | None) -> None:
    if any(date and not EARLIEST <= date < LATEST for date in dates):
        raise Refusal(f"Check the year: it must be from {EARLIEST.year} to {LATEST.year - 1}.")

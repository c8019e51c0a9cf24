"""The rules that an instructor sets for a problem set."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from lossquiz.core.refusal import Refusal

EARLIEST, LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(2201, 1, 1, tzinfo=UTC)
LONGEST_CODE = 50
CONDITIONS = "access_code", "networks", "browser_keys"  # which students are never shown


class Kind(models.TextChoices):
    HOMEWORK = "homework"
    PRACTICE = "practice", "Practice, not graded"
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


def _number(label: str, least: int, most: int, help_text: str, default: int | None = None) -> Any:
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    optional: dict[str, Any] = {"null": True, "blank": True} if default is None else {"default": default}
    return models.PositiveSmallIntegerField(label, validators=limits, help_text=help_text, **optional)


def _choice(label: str, default: Any, help_text: str = "") -> Any:
    return models.CharField(label, max_length=16, choices=type(default), default=default, help_text=help_text)


def _switch(label: str, off: str, on: str, help_text: str) -> Any:
    return models.BooleanField(label, default=False, choices=[(False, off), (True, on)], help_text=help_text)


def _text(label: str, longest: int, help_text: str) -> Any:
    return models.CharField(label, max_length=longest, blank=True, default="", db_default="", help_text=help_text)


class Policy(models.Model):
    """A problem set's settings, declared only here. The form, the API and the text format follow, in this order."""

    kind: str = _choice("Kind", Kind.HOMEWORK)
    opens_at = models.DateTimeField("Opens", null=True, blank=True, help_text="Empty to open on publishing.")
    due_at = models.DateTimeField(
        "Due", null=True, blank=True, help_text="Empty for no deadline. That whole minute is on time."
    )
    minutes: int | None = _number(
        "Time limit in minutes", 1, 10_000, "From when a student starts. Empty for the whole window."
    )
    open_book: bool = _switch(
        "Lessons, practice, cards and the explorer",
        "Closed during the exam",
        "Open",
        "The explorer works out most keys.",
    )
    attempts: int | None = _number(
        "Attempts for each part", 1, 100, "Empty for no limit. An unreadable or repeated answer uses none."
    )
    late_window: int = _number("Days of late work", 0, 365, "After the due date, answers earn the late credit.", 0)
    late_credit: int = _number("Late credit, per cent", 1, 100, "A late answer never lowers a score.", 50)
    penalty: int = _number("Penalty, per cent", 0, 100, "Taken off a part for each wrong attempt at it.", 0)
    counts: str = _choice("What counts", Counts.BEST, "While verdicts are withheld, it is always the last.")
    versions: int = _number("Versions a student may try", 1, 100, "Above 1, they can retry with new numbers.", 1)
    limit_guessing: bool = _switch(
        "Guessing",
        "Treat every part alike",
        "One attempt at a part with options",
        "On new numbers, a part that was left wrong counts only once all parts are right.",
    )
    draw: int | None = _number(
        "Questions drawn for each student", 1, 500, "Empty for all. They must be worth the same."
    )
    verdicts: str = _choice("Verdicts and scores", Verdicts.AT_ONCE)
    hints: str = _choice("Hints", Hints.ALWAYS)
    solutions: str = _choice("Solutions", Solutions.WHEN_DONE, "Those that wait also wait for the last extension.")
    access_code: str = _text("Access code", LONGEST_CODE, "Needed to start. The invigilator reads it out.")
    networks: str = _text("Networks", 1000, "Such as 192.0.2.0/24, with commas between. Empty for anywhere.")
    browser_keys: str = _text(
        "Safe Exam Browser keys", 1000, "Config Keys or Browser Exam Keys, with commas between. Empty for any browser."
    )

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
        if not self.is_exam and any(getattr(self, name) for name in CONDITIONS):
            raise Refusal("Only an exam can need an access code, a network or Safe Exam Browser.")
        networks_in(self.networks)
        browser_keys_in(self.browser_keys)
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
TYPES: dict[str, type] = {
    field.name: datetime
    if isinstance(field, models.DateTimeField)
    else (int if isinstance(field, models.IntegerField) else type(field.default))
    for field in Policy._meta.fields
}

_OPEN: dict[str, Any]
_OPEN = {"verdicts": Verdicts.AT_ONCE, "hints": Hints.ALWAYS, "solutions": Solutions.WHEN_DONE, "minutes": None}
_OPEN |= dict.fromkeys(CONDITIONS, "")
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


def networks_in(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in _listed(text)]
    except ValueError:
        raise Refusal("Give each network as an address or a range, such as 192.0.2.7 or 192.0.2.0/24.") from None


def browser_keys_in(text: str) -> list[str]:
    keys = _listed(text.lower())
    if not all(re.fullmatch("[0-9a-f]{64}", key) for key in keys):
        raise Refusal("A key of Safe Exam Browser has 64 characters, each a digit or a letter from a to f.")
    return keys


def _listed(text: str) -> list[str]:
    return text.replace(",", " ").split()

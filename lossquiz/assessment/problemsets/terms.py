"""What a policy comes to for one person, with their exceptions and their clock."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from lossquiz.assessment.problemsets.policy import Counts, Hints, Policy, Solutions, Verdicts
from lossquiz.assessment.problemsets.windows import Window

ALWAYS, NEVER = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)


class Timing(models.IntegerChoices):
    """How an answer stood to its deadline. The lower is the better."""

    ON_TIME = 0
    LATE = 1  # earns the late credit
    CLOSED = 2  # earns nothing, unless an extension comes to cover it
    FORGIVEN = 3  # closed, and covered by an extension of 0.1.0, which charged no attempt for it
    OVER = 4  # never counts: the exam was over, or withheld verdicts had been shown


class Circumstances(NamedTuple):
    time_factor: Decimal = Decimal(1)
    due_at: datetime | None = None
    late_days: int = 0
    extra_minutes: int = 0
    extra_attempts: int = 0
    started_at: datetime | None = None
    handed_in_at: datetime | None = None
    ended_at: datetime | None = None
    opens_at: datetime | None = None
    is_early: bool = False
    group: str = ""
    section: str | None = None

    def of_member(self, time_factor: Decimal, section: str) -> "Circumstances":
        """These with what the person's place in the course brings."""
        section = section if self.section is None else self.section
        return self._replace(time_factor=max(time_factor, self.time_factor), section=section)


@dataclass(frozen=True)
class Terms:
    """The rules by which one person's answers count. The defaults are practice's: no limits, and nothing hidden."""

    attempts: int | None = None
    penalty: int = 0
    last_counts: bool = False
    due_at: datetime | None = None  # the last moment that is on time
    closes_at: datetime | None = None  # the last that earns anything
    late_credit: int = 100
    verdicts_at: datetime = ALWAYS
    solutions_at: datetime = ALWAYS
    hints: str = Hints.ALWAYS
    option_attempts: int | None = None  # for a part with options, where guessing is limited
    minutes: Decimal | None = None  # the time limit, with this person's extra time
    is_exam: bool = False
    is_over: bool = False  # an exam that has ended, whatever the clock says
    opens_at: datetime | None = None
    is_started: bool = False
    is_given: bool = True

    @property
    def is_open(self) -> bool:
        """Whether the opening has come. An exam stays open to those who have started it."""
        return self.is_given and (self.is_started or self.opens_at is None or self.opens_at <= timezone.now())

    @property
    def limits_guessing(self) -> bool:
        return self.option_attempts is not None

    @property
    def is_blind(self) -> bool:
        """Whether students answer without seeing verdicts."""
        return self.verdicts_at != ALWAYS

    @property
    def is_late(self) -> bool:
        return self.is_over or (self.due_at is not None and self.due_at < timezone.now())

    @property
    def is_closed(self) -> bool:
        return self.is_over or (self.closes_at is not None and self.closes_at < timezone.now())

    @property
    def withholds_verdicts(self) -> bool:
        return timezone.now() <= self.verdicts_at

    @property
    def withholds_solutions(self) -> bool:
        return timezone.now() <= self.solutions_at

    @property
    def shown_at(self) -> datetime | None:
        """When withheld verdicts will show, unless that waits for somebody."""
        return self.verdicts_at if self.withholds_verdicts and self.verdicts_at != NEVER else None

    @property
    def seconds_left(self) -> int | None:
        return max(int((self.closes_at - timezone.now()).total_seconds()), 0) if self.closes_at else None

    def timing_told(self, moment: datetime) -> Timing:
        """What a student is told of something that they send now, at this moment. It is stored with what they sent."""
        timing = Timing.CLOSED if self.is_over else self.timing(Timing.CLOSED, moment)
        is_final = self.is_exam or (self.is_blind and not self.withholds_verdicts)
        return Timing.OVER if timing == Timing.CLOSED and is_final else timing

    def timing(self, told: int, moment: datetime) -> Timing:
        """An answer's timing: the better of what was told and what these terms say, so a cut takes nothing back."""
        if told == Timing.OVER:
            return Timing.OVER
        if told == Timing.ON_TIME or self.due_at is None or moment <= self.due_at:
            return Timing.ON_TIME
        is_late = told == Timing.LATE or self.closes_at is None or moment <= self.closes_at
        return Timing.LATE if is_late else Timing.CLOSED

    def hand_in_at(self, told: int, saved_at: datetime) -> datetime:
        """When a draft is handed in. One from after an exam goes into the history if the exam is reopened."""
        timing = self.timing(told, saved_at)
        if timing <= Timing.LATE:
            return ALWAYS if self.is_over else (self.due_at, self.closes_at)[timing] or NEVER
        return ALWAYS if timing == Timing.OVER and not self.is_closed else NEVER


def terms_under(
    policy: Policy,
    usual: Window,
    own: Circumstances,
    zone: str,
    last_closes_at: datetime | None,
    released_at: datetime | None,
) -> Terms:
    """A person's terms. The `usual` window is their sitting's, or the class's."""
    window = own_window(usual, own)
    due_at, closes_at = deadlines(policy, usual, own, zone)
    finished, released = closes_at or NEVER, released_at or NEVER
    all_finished = max(finished, last_closes_at or ALWAYS)
    verdicts_at = {
        Verdicts.AT_ONCE: ALWAYS,
        Verdicts.AFTER_CLOSE: max(finished, min(all_finished, released)),
        Verdicts.ON_RELEASE: max(finished, released),
    }[Verdicts(policy.verdicts)]
    solutions_at = {
        Solutions.WHEN_DONE: ALWAYS,
        Solutions.AFTER_CLOSE: all_finished,
        Solutions.ON_RELEASE: max(last_closes_at or ALWAYS, closes_at or ALWAYS, released),
        Solutions.NEVER: NEVER,
    }[Solutions(policy.solutions)]
    return Terms(
        attempts=policy.attempts and policy.attempts + own.extra_attempts,
        penalty=policy.penalty,
        last_counts=policy.counts == Counts.LAST,
        due_at=due_at,
        closes_at=closes_at,
        late_credit=policy.late_credit,
        verdicts_at=verdicts_at,
        solutions_at=max(solutions_at, verdicts_at),
        hints=policy.hints,
        option_attempts=1 + own.extra_attempts if policy.limit_guessing else None,
        minutes=time_allowed(policy, own),
        is_exam=policy.is_exam,
        is_over=bool(own.handed_in_at or own.ended_at),
        opens_at=window.opens_at,
        is_started=own.started_at is not None,
        is_given=window.is_given,
    )


def own_window(usual: Window, own: Circumstances) -> Window:
    return usual.with_own(own.opens_at, own.due_at, own.is_early)


def deadlines(policy: Policy, usual: Window, own: Circumstances, zone: str) -> tuple[datetime | None, datetime | None]:
    """When the work is due, and when it closes."""
    due_at = own_window(usual, own).due_at
    if not policy.is_exam:
        due_at = due_at and days_later(due_at, own.late_days, zone)
        return due_at, due_at and days_later(due_at, policy.late_window, zone)
    if end := own.ended_at or own.handed_in_at:
        return end, end
    # Extra time lengthens the window too, or a short window would take it away again.
    extra = extra_time(policy, own_window(usual, own) if own.opens_at or own.is_early else usual, own)
    ends = [due_at and due_at + extra]
    if policy.minutes and own.started_at:
        ends.append(own.started_at + timedelta(minutes=policy.minutes) + extra)
    end = min(filter(None, ends), default=None)
    return end, end


def extra_time(policy: Policy, window: Window, own: Circumstances) -> timedelta:
    opening = window.opens_at or policy.opening
    length = max(window.due_at - opening, timedelta()) if window.due_at and opening else timedelta()
    usual = timedelta(minutes=policy.minutes) if policy.minutes else length
    return usual * float(own.time_factor - 1) + timedelta(minutes=own.extra_minutes)


def time_allowed(policy: Policy, own: Circumstances) -> Decimal | None:
    """The person's time limit in minutes, if there is one."""
    return policy.minutes * own.time_factor + own.extra_minutes if policy.minutes else None


def days_later(moment: datetime, days: int, zone: str) -> datetime:
    """A moment some days later by the wall clock, so 23:59 stays 23:59 across a change of daylight saving."""
    return (moment.astimezone(ZoneInfo(zone)) + timedelta(days=days)).astimezone(UTC) if days else moment

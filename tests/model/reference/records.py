"""What the reference model remembers. The whole package follows the manual, and imports nothing from the product."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from fractions import Fraction
from types import SimpleNamespace

WRITTEN = "justification"


class Timing(IntEnum):
    ON_TIME = 0
    LATE = 1
    CLOSED = 2  # an extension may yet cover it
    NEVER = 3  # after an exam, or after withheld verdicts were shown


@dataclass
class Answer:
    texts: dict[str, str]
    at: datetime
    told: Timing
    blind: bool
    drafted: bool = False
    promised: frozenset[str] = frozenset()  # the parts that the student was told are right


@dataclass
class Version:
    """One student's numbers for one question."""

    id: int
    right: dict[str, str]
    options: dict[str, list[str]]
    places: int
    answers: list[Answer] = field(default_factory=list)
    draft: Answer | None = None
    hints: int = 0
    gave_up: bool = False
    marks: dict[str, int | set[int]] = field(default_factory=dict)  # per cent or rubric items, by written text
    kept: dict[str, Fraction] = field(default_factory=dict)  # points, by part


@dataclass
class Work:
    """One student's versions of one question, and what the staff decided about it."""

    versions: list[Version] = field(default_factory=list)
    override: Fraction | None = None


@dataclass
class Item:
    id: int
    parts: list[str]
    worth: Fraction
    dropped: bool = False
    places: int = 2
    keys: dict[str, str] = field(default_factory=dict)  # as a regrade corrected them
    rubric: dict[int, Fraction] = field(default_factory=dict)  # each item's points
    starts_full: bool = True
    weights: dict[str, int] = field(default_factory=dict)  # a part that is not named weighs 1


@dataclass
class Student:
    name: str
    work: dict[int, Work]  # by the id of each item that they drew
    factor: Fraction = Fraction(1)
    section: str = ""
    kept_section: str | None = None  # in which they sat the exam, or began work that their new one is not given
    group: str = ""
    opens_at: datetime | None = None
    due_at: datetime | None = None
    is_early: bool = False
    late_days: int = 0
    extra_minutes: int = 0
    extra_attempts: int = 0
    excused: bool = False
    has_begun: bool = False
    started_at: datetime | None = None
    handed_in_at: datetime | None = None
    ended_at: datetime | None = None  # of an exam that later changes leave alone

    def versions(self):
        return [version for work in self.work.values() for version in work.versions]


@dataclass
class Course:
    """With its one problem set."""

    now: datetime
    policy: SimpleNamespace
    items: dict[int, Item]
    students: list[Student] = field(default_factory=list)
    sittings: list[dict] = field(default_factory=list)
    only_sittings: bool = False

    @property
    def is_exam(self):
        return self.policy.kind == "exam"

    @property
    def total(self):
        worths = [item.worth for item in self.items.values() if self.policy.draw or not item.dropped]
        return sum(worths[: self.policy.draw])

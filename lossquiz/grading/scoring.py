"""The score of a question: one pure function of its answers and the policy, which also gives its reasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from fractions import Fraction

from exercises.questions.marking import Marking


@dataclass(frozen=True)
class Policy:
    attempts: int | None = None
    due_at: datetime | None = None
    revealed_at: datetime | None = None


@dataclass(frozen=True)
class Answer:
    submission_id: int
    part: str
    text: str
    arrived_at: datetime
    marking: Marking | None  # none until it is graded
    was_late: bool = False  # by the due date of that moment


class Standing(Enum):
    """Whether an answer counts, and if not, why."""

    COUNTED = ""
    WAITING = "Saved, and waiting to be graded."
    UNREADABLE = "No attempt was used."
    REPEATED = "The same as an earlier answer, so no attempt was used."
    AFTER_SOLUTION = "Sent after the solution was shown, so it does not count."
    LATE = "Sent after the due date, so it does not count."
    WHILE_CLOSED = "Sent while the problem set was closed, so no attempt was used."
    ALREADY_RIGHT = "The earlier right answer is the one that counts."
    NO_ATTEMPTS = "No attempts were left, so this answer does not count."


@dataclass(frozen=True)
class Entry:
    answer: Answer
    standing: Standing

    @property
    def feedback(self) -> Marking | None:
        """What the student is told. Past the limit a verdict would be one more free guess, so there is none."""
        if self.standing is Standing.NO_ATTEMPTS:
            return Marking("invalid", "This answer is saved, but was not checked.")
        return None if self.standing is Standing.WAITING else self.answer.marking


@dataclass
class PartScore:
    attempts_left: int | None
    right: bool = False
    entries: list[Entry] = field(default_factory=list)

    @property
    def latest(self) -> Entry | None:
        return self.entries[-1] if self.entries else None


@dataclass(frozen=True)
class Score:
    parts: dict[str, PartScore]
    policy: Policy

    @property
    def right(self) -> int:
        return sum(part.right for part in self.parts.values())

    @property
    def credit(self) -> Fraction:
        return Fraction(self.right, len(self.parts))

    @property
    def entries(self) -> list[Entry]:
        return [entry for part in self.parts.values() for entry in part.entries]

    @property
    def waiting(self) -> bool:
        return any(entry.standing is Standing.WAITING for entry in self.entries)

    @property
    def out_of_attempts(self) -> bool:
        return all(part.right or part.attempts_left == 0 for part in self.parts.values())

    @property
    def solution_released(self) -> bool:
        return self.credit == 1 or self.policy.revealed_at is not None


def score(part_ids: Sequence[str], answers: Iterable[Answer], policy: Policy) -> Score:
    """Answers are taken in order of arrival, so the result does not depend on when each was graded."""
    by_part: dict[str, list[Answer]] = {id: [] for id in part_ids}
    for answer in sorted(answers, key=lambda answer: (answer.arrived_at, answer.submission_id)):
        by_part[answer.part].append(answer)
    return Score({id: _score_part(given, policy) for id, given in by_part.items()}, policy)


def _score_part(answers: list[Answer], policy: Policy) -> PartScore:
    part = PartScore(policy.attempts)
    tried: set[str] = set()
    ungraded = 0
    for answer in answers:
        text = "".join(answer.text.split())
        if answer.marking is None:
            standing = Standing.WAITING
            ungraded += 1
        elif answer.marking.verdict == "invalid":
            standing = Standing.UNREADABLE
        elif text in tried and (part.right or answer.marking.verdict == "incorrect"):
            standing = Standing.REPEATED
        elif policy.revealed_at and answer.arrived_at >= policy.revealed_at:
            standing = Standing.AFTER_SOLUTION
        elif part.right:
            standing = Standing.ALREADY_RIGHT
        elif policy.due_at and answer.arrived_at > policy.due_at:
            standing = Standing.LATE
        elif answer.was_late and answer.marking.verdict == "incorrect":
            standing = Standing.WHILE_CLOSED
        elif text in tried:  # it has come right by following from an earlier part, and its attempt is paid for
            standing, part.right = Standing.COUNTED, True
        elif part.attempts_left == 0:
            standing = Standing.NO_ATTEMPTS
        elif part.attempts_left is not None and part.attempts_left <= ungraded:
            standing = Standing.WAITING  # earlier answers may yet take the last attempts
        else:
            standing = Standing.COUNTED
            tried.add(text)
            part.right = answer.marking.verdict == "correct"
            part.attempts_left = part.attempts_left and part.attempts_left - 1
        part.entries.append(Entry(answer, standing))
    return part

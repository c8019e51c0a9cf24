"""Which of the answers to one part count, and what they earn."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from fractions import Fraction

from exercises.questions.marking import Marking
from lossquiz.problemsets.terms import Terms
from lossquiz.ui.filters import percent


@dataclass(frozen=True)
class Answer:
    submission_id: int
    part: str
    text: str
    arrived_at: datetime
    marking: Marking | None  # none until it is graded
    was_late: bool = False  # the problem set was closed to the student at that moment
    from_draft: bool = False
    is_written: bool = False

    @property
    def verdict(self) -> str:
        return self.marking.verdict if self.marking else ""


class Standing(Enum):
    """Whether an answer counts, and if not, why."""

    COUNTED = ""
    WAITING = "Saved, and waiting to be graded."
    UNREADABLE = "No attempt was used."
    REPEATED = "The same as an earlier answer, so no attempt was used."
    AFTER_SOLUTION = "Sent after the solution was shown, so it does not count."
    LATE = "Sent after the problem set closed, so it does not count."
    WHILE_CLOSED = "Sent while the problem set was closed, so no attempt was used."
    ALREADY_RIGHT = "The earlier right answer is the one that counts."
    NO_ATTEMPTS = "No attempts were left, so this answer does not count."
    WRONG_DRAFT = "This was your draft when time ended. It cost nothing."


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


class PartScore:
    """Takes a part's answers one at a time, in order of arrival."""

    def __init__(self, terms: Terms, revealed_at: datetime | None) -> None:
        self.entries: list[Entry] = []
        self.attempts_left = terms.attempts
        self.credit, self.reason = Fraction(0), ""
        self.right = self.on_time = False
        self.standing: Answer | None = None  # the answer that later parts may follow from
        self.unmarked: list[Answer] = []  # written ones that the staff must read
        self._terms, self._revealed_at = terms, revealed_at
        self._misses: dict[str, int] = {}  # for each text that took an attempt, the wrong attempts before it
        self._missed = self._ungraded = 0

    @property
    def latest(self) -> Entry | None:
        return self.entries[-1] if self.entries else None

    @property
    def is_answered(self) -> bool:
        """It is shown while verdicts are withheld, so right and wrong answers must be alike here."""
        return any(entry.standing not in (Standing.WAITING, Standing.UNREADABLE) for entry in self.entries)

    @property
    def new_entries(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.standing is not Standing.REPEATED]

    def take(self, answer: Answer) -> None:
        text = "".join(answer.text.split())
        standing = self._standing_of(answer, text)
        self.entries.append(Entry(answer, standing))
        self._ungraded += answer.marking is None
        if standing is Standing.COUNTED:
            self._count(answer, text)
            if answer.is_written:
                self._queue(answer)
        if self._may_be_followed(answer, standing):
            self.standing = answer

    def _standing_of(self, answer: Answer, text: str) -> Standing:
        terms, wrong, tried = self._terms, answer.verdict == "incorrect", text in self._misses
        replaces = self._replaces(answer)
        if answer.marking is None:
            return Standing.WAITING
        if answer.verdict == "invalid":
            return Standing.UNREADABLE
        if tried and self._changes_nothing(answer, text, replaces):
            return Standing.REPEATED
        if self._revealed_at and answer.arrived_at >= self._revealed_at:
            return Standing.AFTER_SOLUTION
        if self.right and not replaces:
            return Standing.ALREADY_RIGHT
        if terms.closes_at and answer.arrived_at > terms.closes_at:
            return Standing.LATE
        if answer.was_late and wrong:
            return Standing.WHILE_CLOSED
        if not (tried or answer.is_written or self.attempts_left is None):
            if self.attempts_left == 0:
                return Standing.NO_ATTEMPTS
            if self.attempts_left <= self._ungraded:  # earlier answers may yet take the last attempts
                return Standing.WAITING
        return Standing.WRONG_DRAFT if answer.from_draft and wrong and not answer.is_written else Standing.COUNTED

    def _changes_nothing(self, answer: Answer, text: str, replaces: bool) -> bool:
        """An answer that was tried before can still come right by follow-through, or be the last once more."""
        if not (replaces or answer.is_written):
            return self.right or answer.verdict != "correct"
        last = self.standing
        if last is None or "".join(last.text.split()) != text:
            return False
        return answer.is_written or last.verdict == answer.verdict

    def _replaces(self, answer: Answer) -> bool:
        """Where the last answer counts, a late one or a draft can still only raise the score."""
        return self._terms.last_counts and not (self._is_late(answer) or answer.from_draft or answer.is_written)

    def _is_late(self, answer: Answer) -> bool:
        return self._terms.due_at is not None and answer.arrived_at > self._terms.due_at

    def _count(self, answer: Answer, text: str) -> None:
        if text not in self._misses:
            self._misses[text] = self._missed
            if not answer.is_written:
                self._missed += answer.verdict == "incorrect"
                self.attempts_left = self.attempts_left and self.attempts_left - 1
        self.on_time |= not (self._is_late(answer) or answer.from_draft)
        credit, reason = self._worth(answer, self._misses[text])
        is_right = answer.marking is not None and answer.verdict == "correct" and answer.marking.percent == 100
        if self._replaces(answer) or credit > self.credit or (is_right and credit == self.credit):
            self.credit, self.reason, self.right = credit, reason, is_right

    def _queue(self, answer: Answer) -> None:
        """A new text takes the place of an unmarked one, unless as a draft or by being late it could earn less."""
        if not answer.from_draft:
            self.unmarked = [each for each in self.unmarked if self._is_late(each) != self._is_late(answer)]
        if answer.verdict == "unmarked":
            self.unmarked.append(answer)

    def _worth(self, answer: Answer, misses: int) -> tuple[Fraction, str]:
        if answer.marking is None or answer.verdict != "correct":
            return Fraction(0), ""
        terms = self._terms
        shares = {
            "the mark that it was given": answer.marking.percent,
            f"{misses} wrong attempt{'s' * (misses > 1)}": max(100 - misses * terms.penalty, 0),
            "being late": terms.late_credit if self._is_late(answer) else 100,
        }
        credit, causes = Fraction(1), [cause for cause, share in shares.items() if share < 100]
        for cause in causes:
            credit *= Fraction(shares[cause], 100)
        return credit, f"{percent(credit)} of the credit, for {' and '.join(causes)}." if causes else ""

    def _may_be_followed(self, answer: Answer, standing: Standing) -> bool:
        """Any answer that is free while credit is at stake could be picked to make the later parts trivial."""
        if standing is Standing.COUNTED:
            return True
        if self.right:  # it may be rounded another way
            return standing in (Standing.ALREADY_RIGHT, Standing.REPEATED) and answer.verdict == "correct"
        return standing in (Standing.REPEATED, Standing.WRONG_DRAFT, Standing.LATE) and not answer.is_written

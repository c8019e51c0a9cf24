"""Which of the answers to one part count, and what they earn."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from fractions import Fraction

from exercises.questions.marking import Marking
from exercises.verdicts import Verdict
from lossquiz.assessment.problemsets.terms import Terms, Timing
from lossquiz.core.rounding import percent

NOTHING = Fraction(0)
Basis = tuple[tuple[str, str], ...]  # other parts, each with the student's text that follow-through looked at


@dataclass(frozen=True)
class Answer:
    submission_id: int
    part: str
    text: str
    arrived_at: datetime
    marking: Marking | None  # none until it is graded
    told: int = Timing.CLOSED  # its timing when it was sent
    is_blind: bool = False  # sent while verdicts were withheld
    from_draft: bool = False
    is_written: bool = False
    basis: Basis = ()

    @property
    def verdict(self) -> Verdict | None:
        return self.marking.verdict if self.marking else None

    @property
    def is_right(self) -> bool:
        return self.marking is not None and self.marking.earned == 100

    @property
    def bare_text(self) -> str:
        """The text without spaces, for comparing answers. Where a line ends matters, except in prose."""
        lines = ("".join(line.split()) for line in self.text.splitlines())
        return ("" if self.is_written else "\n").join(filter(None, lines))


class Standing(Enum):
    """Whether an answer counts, and if not, why."""

    COUNTED = ""
    WAITING = "Saved, and waiting to be graded."
    UNREADABLE = "No attempt was used."
    REPEATED = "The same as an earlier answer, so no attempt was used."
    REPLACED = "A later answer took its place."
    LATE = "Sent after the problem set closed, so it does not count."
    WHILE_CLOSED = "Sent while the problem set was closed, so no attempt was used."
    ALREADY_RIGHT = "The earlier right answer is the one that counts."
    NO_ATTEMPTS = "No attempts were left, so this answer does not count."
    WRONG_DRAFT = "This was your draft when time ended. It cost nothing."


@dataclass(frozen=True)
class Entry:
    answer: Answer
    standing: Standing
    marking: Marking | None  # of a repeat, that with which its text counts

    @property
    def feedback(self) -> Marking | None:
        """What the student is told. Past the limit a verdict would be one more free guess, so there is none."""
        if self.standing is Standing.NO_ATTEMPTS:
            return Marking(Verdict.INVALID, "This answer is saved, but was not checked.")
        return None if self.standing is Standing.WAITING else self.marking


class PartScore:
    """One part's score, built by taking its answers one at a time, in the order in which they were stored."""

    def __init__(self, terms: Terms, *, has_options: bool = False) -> None:
        self.entries: list[Entry] = []
        self.attempts_left = terms.option_attempts if has_options and terms.limits_guessing else terms.attempts
        self.credit, self.reason = Fraction(0), ""
        self.right = self.on_time = False
        self.is_answered = False  # shown while verdicts are withheld, so right and wrong answers must be alike here
        self.standing: Answer | None = None  # the answer that later parts may follow from
        self.after_time: Answer | None = None  # and the one that they follow from once time is over
        self.credited: Answer | None = None  # the one that the credit comes from
        self.charged: list[Answer] = []  # those that took an attempt
        self.unmarked: list[Answer] = []  # written ones that the staff must read
        self._terms, self._has_options = terms, has_options
        self._tried: dict[str, Answer] = {}  # the texts that took an attempt
        self._misses: dict[str, int] = {}  # and for each, the wrong attempts before it
        self._missed = self._ungraded = 0

    @property
    def latest(self) -> Entry | None:
        return self.entries[-1] if self.entries else None

    @property
    def new_entries(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.standing is not Standing.REPEATED]

    @property
    def is_missed(self) -> bool:
        return self._missed > 0 and not self.right

    def followed(self, timing: Timing) -> str:
        """The text that another part's answer may follow from. One that counts follows only from one that counts."""
        answer = (timing > Timing.LATE and self.after_time) or self.standing
        return answer.text if answer else ""

    def pass_over(self, answer: Answer, standing: Standing) -> None:
        """Lists a blind answer that was replaced, or that repeats the one just taken."""
        same = (each for each in reversed(self.entries) if each.answer.bare_text == answer.bare_text)
        marking = next(same).marking if standing is Standing.REPEATED else answer.marking
        self.entries.append(Entry(answer, standing, marking))

    def take(self, answer: Answer, timing: Timing) -> None:
        text = answer.bare_text
        standing = self._standing_of(answer, text, timing)
        counted = self._tried[text] if standing is Standing.REPEATED else answer
        kept = counted if counted.is_written or counted.verdict == Verdict.CORRECT else answer
        self.entries.append(Entry(answer, standing, kept.marking))
        if standing is Standing.COUNTED:
            self._count(answer, text, timing)
        elif standing is Standing.WRONG_DRAFT and self._raises(answer, self._missed, timing):
            self._credit(answer, self._missed, timing)
        elif standing is Standing.WAITING:
            self._ungraded += answer.marking is None
        elif standing is Standing.LATE:
            self.after_time = answer
            if self._was_free_check(answer):
                self._spend_attempt(answer, text)
        self.is_answered |= standing not in (Standing.WAITING, Standing.UNREADABLE, Standing.LATE)
        if self._may_be_followed(kept, standing):
            if timing <= Timing.LATE:
                self.standing = kept
            else:
                self.after_time = kept

    def _standing_of(self, answer: Answer, text: str, timing: Timing) -> Standing:
        verdict, tried = answer.verdict, text in self._tried
        if answer.marking is None:
            return Standing.WAITING
        if verdict == Verdict.INVALID:
            return Standing.UNREADABLE
        if tried and self._changes_nothing(answer, text, timing):
            return Standing.REPEATED
        if self.right and not self._replaces(answer, timing):
            return Standing.ALREADY_RIGHT
        if timing > Timing.LATE:
            return Standing.LATE
        if answer.told == Timing.FORGIVEN and verdict == Verdict.INCORRECT:
            return Standing.WHILE_CLOSED
        if not (tried or answer.is_written or self.attempts_left is None):
            if self.attempts_left == 0:
                return Standing.NO_ATTEMPTS
            if self.attempts_left <= self._ungraded:  # earlier answers may yet take the last attempts
                return Standing.WAITING
        is_free = self._is_mere_draft(answer) and not (answer.is_written or self._is_guess)
        return Standing.WRONG_DRAFT if is_free and verdict == Verdict.INCORRECT else Standing.COUNTED

    def _changes_nothing(self, answer: Answer, text: str, timing: Timing) -> bool:
        """Whether a repeat changes nothing. It can still come right by follow-through, or be the last once more."""
        if not (self._replaces(answer, timing) or answer.is_written):
            earns_more = timing <= Timing.LATE and self._raises(answer, self._misses[text], timing)
            return self.right or not (answer.verdict == Verdict.CORRECT or earns_more)
        last = self.standing
        if last is None or last.bare_text != text:
            return False
        return answer.is_written or last.verdict in (answer.verdict, Verdict.CORRECT)

    def _replaces(self, answer: Answer, timing: Timing) -> bool:
        """Whether the answer counts even if it is worse. A late one or a draft can only raise the score."""
        only_raises = timing != Timing.ON_TIME or self._is_mere_draft(answer)
        return self._terms.last_counts and not only_raises and (answer.is_blind or not answer.is_written)

    @staticmethod
    def _is_mere_draft(answer: Answer) -> bool:
        """Whether it is a draft that may be half typed. While verdicts are withheld, a draft is a full answer."""
        return answer.from_draft and not answer.is_blind

    @property
    def _is_guess(self) -> bool:
        """Whether a draft counts as a guess, as it does for an option, which is never half typed."""
        return self._has_options and self._terms.limits_guessing

    def _was_free_check(self, answer: Answer) -> bool:
        """Whether it was found wrong after an exam that has since been given the time to cover it."""
        is_covered = self._terms.timing(Timing.CLOSED, answer.arrived_at) <= Timing.LATE
        was_checked = answer.verdict == Verdict.INCORRECT and not (
            answer.is_blind or answer.from_draft or answer.is_written
        )
        return is_covered and was_checked

    def _spend_attempt(self, answer: Answer, text: str) -> None:
        if text not in self._tried:
            self._misses[text] = self._missed
            self.charged.append(answer)
            if not answer.is_written:
                self._missed += answer.verdict == Verdict.INCORRECT
                self.attempts_left = self.attempts_left and self.attempts_left - 1
        self._tried[text] = answer

    def _count(self, answer: Answer, text: str, timing: Timing) -> None:
        self._spend_attempt(answer, text)
        self.on_time |= timing == Timing.ON_TIME and not self._is_mere_draft(answer)
        if self._replaces(answer, timing) or self._raises(answer, self._misses[text], timing):
            self._credit(answer, self._misses[text], timing)
        elif answer.is_right and not self.right and not answer.is_written:
            self.right = True  # an earlier answer earns more, by part credit, but the part is solved
        if answer.is_written:
            self._queue(answer, timing)

    def _raises(self, answer: Answer, misses: int, timing: Timing) -> bool:
        credit, _ = self._worth(answer, misses, timing)
        return credit > self.credit or (answer.is_right and credit == self.credit)

    def _credit(self, answer: Answer, misses: int, timing: Timing) -> None:
        self.credit, self.reason = self._worth(answer, misses, timing)
        self.credited, self.right = answer, answer.is_right

    def _queue(self, answer: Answer, timing: Timing) -> None:
        """Queues a written answer in place of an unmarked one, unless as a draft or late it could earn less."""
        if not self._is_mere_draft(answer):
            self.unmarked = [each for each in self.unmarked if self._terms.timing(each.told, each.arrived_at) != timing]
        if answer.verdict == Verdict.UNMARKED:
            self.unmarked.append(answer)

    def _worth(self, answer: Answer, misses: int, timing: Timing) -> tuple[Fraction, str]:
        if answer.marking is None or not answer.marking.earned:
            return NOTHING, ""
        terms = self._terms
        shares = {
            "the mark that it was given" if answer.is_written else "being partly right": answer.marking.earned,
            f"{misses} wrong attempt{'s' * (misses > 1)}": max(100 - misses * terms.penalty, 0),
            "being late": terms.late_credit if timing == Timing.LATE else 100,
        }
        credit, causes = Fraction(1), [cause for cause, share in shares.items() if share < 100]
        for cause in causes:
            credit *= Fraction(shares[cause], 100)
        return credit, f"{percent(credit)} of the credit, for {' and '.join(causes)}." if causes else ""

    def _may_be_followed(self, answer: Answer, standing: Standing) -> bool:
        """Whether later parts may follow from it. A free answer could be picked to make them trivial."""
        if standing is Standing.COUNTED:
            return True
        if self.right:  # it may be rounded another way
            return standing in (Standing.ALREADY_RIGHT, Standing.REPEATED) and answer.verdict == Verdict.CORRECT
        return standing in (Standing.REPEATED, Standing.WRONG_DRAFT) and not answer.is_written

"""The score of a question: one pure function of its answers and its terms, which also gives its reasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from string import ascii_lowercase

from exercises.questions.marking import Marking
from lossquiz.grading.attempts import Answer, Entry, PartScore, Standing
from lossquiz.problemsets.terms import Terms
from lossquiz.ui.filters import percent


@dataclass(frozen=True)
class Ruling:
    """A person's decision on a question's credit. With no credit, it lifts the earlier ones."""

    credit: Fraction | None
    is_floor: bool = False
    reason: str = ""


@dataclass(frozen=True)
class Work:
    """Everything that a score comes from."""

    part_ids: Sequence[str]
    answers: Sequence[Answer]
    terms: Terms
    revealed_at: datetime | None = None
    rulings: Sequence[Ruling] = ()
    carried: Fraction | None = None  # the credit of the version that this one replaced
    given_away: bool = False

    @property
    def is_overridden(self) -> bool:
        return next((each.credit is not None for each in reversed(self.rulings) if not each.is_floor), False)

    def without_verdicts(self) -> "Work":
        """All that a student may know while verdicts are withheld, so no score made from it can leak one."""
        return Work(self.part_ids, [_without_verdict(answer) for answer in self.answers], self.terms, self.revealed_at)


@dataclass(frozen=True)
class Score:
    parts: dict[str, PartScore]
    credit: Fraction
    reasons: list[str]  # why the credit is not simply the share of parts that are right
    is_overridden: bool = False

    @property
    def right(self) -> int:
        return sum(part.right for part in self.parts.values())

    @property
    def all_right(self) -> bool:
        return self.right == len(self.parts)

    @property
    def answered(self) -> int:
        return sum(part.is_answered for part in self.parts.values())

    @property
    def entries(self) -> list[Entry]:
        return [entry for part in self.parts.values() for entry in part.entries]

    @property
    def waiting(self) -> bool:
        return any(entry.standing is Standing.WAITING for entry in self.entries)

    @property
    def to_mark(self) -> list[Answer]:
        return [answer for part in self.parts.values() for answer in part.unmarked]

    @property
    def out_of_attempts(self) -> bool:
        return all(part.right or part.attempts_left == 0 for part in self.parts.values())


def score(work: Work) -> Score:
    """Answers are taken in order of arrival, so the result does not depend on when each was graded."""
    parts = {id: PartScore(work.terms, work.revealed_at) for id in work.part_ids}
    for answer in in_order(work.answers):
        parts[answer.part].take(answer)
    letters: dict[str, list[str]] = {}
    for letter, part in zip(ascii_lowercase, parts.values(), strict=False):
        letters.setdefault(part.reason, []).append(f"({letter})")
    reasons = [f"{', '.join(named)}: {reason}" for reason, named in letters.items() if reason]
    credit = sum((part.credit for part in parts.values() if part.credit), Fraction(0)) / len(parts)
    # Neither taking new numbers nor a late answer to them lowers a score.
    replaced = work.terms.last_counts and any(part.on_time for part in parts.values())
    if work.carried and work.carried > credit and not replaced:
        credit = work.carried
        reasons = [f"An earlier version of this question earned {percent(credit)}, which counts."]
    if work.given_away:
        return Score(parts, Fraction(1), ["This question was dropped, so it earns full marks."])
    return Score(parts, *_after_rulings(credit, reasons, work.rulings), work.is_overridden)


def in_order(answers: Iterable[Answer]) -> list[Answer]:
    return sorted(answers, key=lambda answer: (answer.arrived_at, answer.submission_id))


def _after_rulings(earned: Fraction, why: list[str], rulings: Sequence[Ruling]) -> tuple[Fraction, list[str]]:
    credit, reasons = earned, why
    for ruling in rulings:
        if ruling.credit is None:
            credit, reasons = earned, why
        elif not ruling.is_floor:
            credit, reasons = ruling.credit, [f"Set to {percent(ruling.credit)} by the staff: {ruling.reason}"]
        elif ruling.credit > credit:
            credit, reasons = ruling.credit, [f"Kept from before a regrade that was to lower no score: {ruling.reason}"]
    return credit, reasons


def _without_verdict(answer: Answer) -> Answer:
    if answer.marking is None or answer.verdict == "invalid":
        return answer
    return replace(answer, marking=Marking("withheld", read_as=answer.marking.read_as))

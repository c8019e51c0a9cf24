"""What a regrade would do to some students' questions. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from lossquiz.corrections.models import Regrade
from lossquiz.grading.attempts import Answer
from lossquiz.grading.marking import marked
from lossquiz.grading.scoring import Work, score
from lossquiz.problemsets.drawing import key_again
from lossquiz.problemsets.models import Key, Question

KEY_FIELDS = "parts", "hints", "solution", "figures"


@dataclass(frozen=True)
class Remarking:
    question: Question
    work: Work  # as it was found
    key: Key  # unsaved if it is new
    is_stale: bool  # the family no longer makes this question, so the stored key stands
    answers: list[Answer]

    @property
    def changed(self) -> list[Answer]:
        before = set(self.work.answers)
        return [answer for answer in self.answers if answer not in before]


def remark(regrade: Regrade, question: Question, work: Work, stored: Key) -> Remarking:
    """Marks given by a person stay, and so do answers that still wait for their first grading."""
    # Once it is applied its corrections are the item's, unless a later regrade has replaced them.
    new = key_again(question, None if regrade.applied_at else regrade.corrections)
    key = new if new and any(getattr(new, name) != getattr(stored, name) for name in KEY_FIELDS) else stored
    answers = marked(question, key, work, lambda answer: not answer.is_written)
    waiting = {(answer.submission_id, answer.part) for answer in work.answers if answer.marking is None}
    answers = [replace(each, marking=None) if (each.submission_id, each.part) in waiting else each for each in answers]
    return Remarking(question, work, key, new is None, answers)


def points_before_and_after(regrade: Regrade, versions: Sequence[Remarking]) -> tuple[Fraction, Fraction]:
    """For one student's versions of one question, oldest first. A dropped one is taken as if it were brought back."""
    before = after = Fraction(0)
    for version in versions:
        work = replace(version.work, given_away=False)
        before = score(replace(work, carried=before)).credit
        after = score(replace(work, answers=version.answers, carried=after)).credit
    question = versions[-1].question
    return before * worth(question, regrade.points_before), after * worth(question, regrade.points)


def worth(question: Question, points: Decimal | None) -> Fraction:
    """What the question is worth at these points, or else at its own."""
    return Fraction(question.item.points if points is None else points)

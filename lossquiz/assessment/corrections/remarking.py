"""What a regrade would do to some students' questions. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from lossquiz.assessment.corrections.models import Regrade
from lossquiz.assessment.grading.marking import marked
from lossquiz.assessment.grading.records import latest_version
from lossquiz.assessment.grading.rulings import Ruling, floors_in
from lossquiz.assessment.grading.scoring import Work, score
from lossquiz.assessment.problemsets.models import Key, Question
from lossquiz.assessment.problemsets.sampling import key_again

KEY_FIELDS = "parts", "hints", "solution", "figures"


@dataclass(frozen=True)
class Remarking:
    question: Question
    before: Work  # as it was found
    after: Work
    key: Key  # unsaved if it is new
    is_stale: bool  # the family no longer asks what this student was asked, so some of the stored key stands


@dataclass(frozen=True)
class Effect:
    """What a regrade does to one student's points on one question."""

    before: Fraction
    after: Fraction
    floors: list[tuple[Question, Ruling]]  # where it may lower no score


def remark(regrade: Regrade, question: Question, work: Work, stored: Key) -> Remarking:
    """Marks a question's answers by its new key. A person's marks stay, and so do answers not yet graded."""
    # Once it is applied its corrections are the item's, unless a later regrade has replaced them.
    corrections = None if regrade.applied_at else regrade.corrections
    new, is_anew = key_again(question, stored, corrections, asks_the_same=regrade.asks_the_same)
    key = new if any(getattr(new, name) != getattr(stored, name) for name in KEY_FIELDS) else stored
    graded = [each if each.is_written else replace(each, marking=None) for each in work.answers if each.marking]
    after = marked(question, key, replace(work, answers=graded))
    is_reissued = regrade.corrections is not None and not question.assignment.has_opened
    return Remarking(question, work, after, key, not (is_anew or is_reissued))


def effect_on(regrade: Regrade, versions: Sequence[Remarking]) -> Effect:
    """The effect on one student's versions of a question, oldest first. A dropped one is taken as brought back."""
    question = versions[-1].question
    old, new = _worth(question, regrade.points_before), _worth(question, regrade.points)
    before: list[Work] = []
    after: list[Work] = []
    floors = []
    for version in versions:
        before.append(replace(version.before, worth=old, given_away=False))
        after.append(replace(version.after, worth=new, given_away=False))
        if not regrade.may_lower and (kept := _lost(latest_version(before), latest_version(after))):
            floor = Ruling(Fraction(0), is_floor=True, reason=regrade.reason, parts=kept)
            floors.append((version.question, floor))
            after[-1] = replace(after[-1], rulings=[*after[-1].rulings, floor])
    return Effect(score(latest_version(before)).credit * old, score(latest_version(after)).credit * new, floors)


def _lost(before: Work, after: Work) -> dict[str, Fraction]:
    """The points of each part that would lose some and does not keep them already. Of a written part, its worth."""
    answered = {answer.part for answer in before.answers}

    def points(work: Work) -> dict[str, Fraction]:
        earned = {id: id in answered if id in work.written else own for id, own in score(work).earned.items()}
        return {id: work.worth * share * earned[id] for id, share in work.shares.items()}

    now, floors = points(after), floors_in(after.rulings)
    return {
        id: was
        for id, was in points(before).items()
        if was > now[id] and all(was > floor.parts.get(id, 0) for floor in floors)
    }


def _worth(question: Question, points: Decimal | None) -> Fraction:
    """What the question is worth at these points, or else at its own."""
    return Fraction(question.item.points if points is None else points)

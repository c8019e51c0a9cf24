"""What a regrade would do to some students' questions. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from importlib import metadata
from typing import Any

from lossquiz.assessment.corrections.models import Regrade
from lossquiz.assessment.grading.marking import as_marked, as_stored, marked
from lossquiz.assessment.grading.records import latest_version
from lossquiz.assessment.grading.rulings import Ruling, floors_in
from lossquiz.assessment.grading.scoring import Work, score
from lossquiz.assessment.problemsets.models import Key, Question
from lossquiz.assessment.problemsets.sampling import key_again

KEY_FIELDS = "parts", "hints", "solution", "figures"
RELEASE = metadata.version("lossquiz")
# The markings that differ from the stored ones, by their answers' places, under a digest of all that they came from.
Changes = dict[str, list[tuple[int, dict[str, Any]]]]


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


def remark(regrade: Regrade, question: Question, work: Work, stored: Key, known: Changes) -> Remarking:
    """Marks a question's answers by its new key, unless what that changes is `known`, to which it adds."""
    # Once it is applied its corrections are the item's, unless a later regrade has replaced them.
    corrections = None if regrade.applied_at else regrade.corrections
    new, is_anew = key_again(question, stored, corrections, asks_the_same=regrade.asks_the_same)
    key = new if any(getattr(new, name) != getattr(stored, name) for name in KEY_FIELDS) else stored
    graded = replace(work, answers=[each for each in work.answers if each.marking])
    digest = sha256(ascii((RELEASE, question.pk, key.parts, graded.answers, work.terms)).encode()).hexdigest()
    if digest not in known:
        known[digest] = _changes(question, key, graded)
    answers = list(graded.answers)
    for place, changed in known[digest]:
        marking, basis = as_marked(dict(changed))
        answers[place] = replace(answers[place], marking=marking, basis=basis)
    after = replace(work, answers=answers)
    is_reissued = regrade.corrections is not None and not question.assignment.has_opened
    return Remarking(question, work, after, key, not (is_anew or is_reissued))


def _changes(question: Question, key: Key, graded: Work) -> list[tuple[int, dict[str, Any]]]:
    """A person's marks stay."""
    unmarked = [each if each.is_written else replace(each, marking=None) for each in graded.answers]
    pairs = zip(graded.answers, marked(question, key, replace(graded, answers=unmarked)).answers, strict=True)
    return [(place, as_stored(new)) for place, (old, new) in enumerate(pairs) if new != old]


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
        if after != before and not regrade.may_lower and (kept := _lost(*map(latest_version, (before, after)))):
            floor = Ruling(Fraction(0), is_floor=True, reason=regrade.reason, parts=kept)
            floors.append((version.question, floor))
            after[-1] = replace(after[-1], rulings=[*after[-1].rulings, floor])
    had = score(latest_version(before)).credit * old
    return Effect(had, had if after == before else score(latest_version(after)).credit * new, floors)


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

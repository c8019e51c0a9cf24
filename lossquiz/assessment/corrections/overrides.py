"""Setting a score by hand, and taking a bad question out."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction

from django.db import transaction
from django.db.models import QuerySet

from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import item_for, stated, students_question
from lossquiz.assessment.grading.models import Adjustment, CachedScore
from lossquiz.assessment.grading.records import cache_versions, for_scoring, locked, note_change, work_on
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.grading.rulings import floors_in, override_in
from lossquiz.assessment.problemsets import history
from lossquiz.assessment.problemsets.access import editing, lock, lock_class
from lossquiz.assessment.problemsets.generation import start_generating
from lossquiz.assessment.problemsets.issuing import fill
from lossquiz.assessment.problemsets.models import Item, Purpose, Question, Retired, Topic
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui import filters
from lossquiz.courses.models import INSTRUCTORS


def override(user: User, question_id: int, points: Decimal | None, reason: str) -> None:
    """Sets a question's points by hand. With no points it lifts the override."""
    with _ruling_on(user, question_id, reason) as (question, reason):
        item = question.item
        if points is None:
            if override_in(work_on([question])[0].rulings):
                _rule(user, question, Adjustment(reason=reason), "Lifted the override on")
            return
        if item.dropped or not item.points:
            raise Refusal("This question no longer counts, so it has no score to set.", 409)
        if not 0 <= points <= item.points:
            raise Refusal(f"The points must be from 0 to {filters.points(item.points)}.")
        _rule(user, question, Adjustment(points=str(Fraction(round(points, 4))), reason=reason), "Overrode")


def lift_kept_points(user: User, question_id: int, reason: str) -> None:
    """Takes back the points that regrades let the student keep. An override stays."""
    with _ruling_on(user, question_id, reason) as (question, reason):
        earlier = question.assignment.questions.filter(item=question.item, retired=Retired.RETRIED)
        floored = [*earlier.filter(adjustments__is_floor=True).distinct()]
        if floored or floors_in(work_on([question])[0].rulings):
            Adjustment.objects.bulk_create(Adjustment(question=each, is_floor=True, reason=reason) for each in floored)
            _rule(user, question, Adjustment(is_floor=True, reason=reason), "Lifted the kept points on")


@contextmanager
def _ruling_on(user: User, question_id: int, reason: str) -> Iterator[tuple[Question, str]]:
    found, reason = students_question(user, question_id), stated(reason)
    with transaction.atomic():
        question = locked(found)
        if question.retired:
            raise Refusal("This question has been replaced, so it has no score to set. Open the page again.", 409)
        yield question, reason


def _rule(user: User, question: Question, adjustment: Adjustment, did: str) -> None:
    def points() -> str:
        credit = CachedScore.objects.filter(question=question).values_list("credit", flat=True).first()
        return filters.points(Fraction(credit or 0) * Fraction(question.item.worth))

    before, adjustment.question = points(), question
    adjustment.save()
    cache_versions(question)
    said = f"{did} {_named(question.item)}, from {before} to {points()} points: {adjustment.reason}"
    history.record(question.item.problem_set, user, said, question.student_id, Topic.MARK)


def _replace(questions: QuerySet[Question]) -> None:
    """Voids the questions. An override is on the student's place in the set, so it passes to the new question."""
    ruled = list(for_scoring(questions.filter(retired="", adjustments__is_floor=False).distinct()))
    overrides = [override_in(work.rulings) for work in work_on(ruled)]
    note_change(questions)
    questions.update(retired=Retired.VOIDED)
    for question, ruling in zip(ruled, overrides, strict=True):
        if ruling:
            new = fill(question.assignment, question.purpose).filter(item=question.item)
            new.get().adjustments.create(points=str(ruling.points), reason=ruling.reason)


def void(user: User, question_id: int, reason: str) -> Question:
    """Gives one student a new question with all its attempts. Their answers to the old one stay, and count no more."""
    question = students_question(user, question_id, INSTRUCTORS)
    item, assignment, reason = question.item, question.assignment, stated(reason)
    with editing(user, item.problem_set_id) as problem_set:
        lock([assignment.pk])
        assignment.refresh_from_db()
        if not Question.objects.filter(pk=question_id, retired="").exists():
            raise Refusal("This question has already been replaced.", 409)
        assignment.problem_set = problem_set
        if assignment.terms_for().is_late:
            raise Refusal("Their time has ended, so a new question would cost them points. Give them more first.", 409)
        _replace(assignment.questions.filter(item=item, purpose=Purpose.GRADED))
        new = fill(assignment, Purpose.GRADED).get(item=item)
        history.record(problem_set, user, f"Voided and replaced {_named(item)}: {reason}", question.student_id)
        follow_terms(problem_set, assignment)
    return new


def void_for_all(user: User, item_id: int, reason: str) -> int:
    """Voids a question for the class. Those whose time has ended keep it and its points; gives their number."""
    item, reason = item_for(user, item_id), stated(reason)
    with editing(user, item.problem_set_id) as problem_set:
        if item.dropped:
            raise Refusal("This question is dropped. Bring it back first.", 409)
        lock_class(problem_set)
        current = item.questions.filter(purpose=Purpose.GRADED, retired="")
        holders = problem_set.assignments.filter(questions__in=current).select_related("member")
        ended = [each.pk for each in holders if each.terms_for().is_late]
        if ended and len(ended) == len(holders):
            raise Refusal("Everybody's time has ended. Move the due date first, or drop the question.", 409)
        _replace(item.questions.exclude(purpose=Purpose.PRACTICE).exclude(assignment__in=ended))
        start_generating(problem_set)
        whom = "everybody who still had time" if ended else "everybody"
        history.record(problem_set, user, f"Voided and replaced {_named(item)} for {whom}: {reason}")
        follow_terms(problem_set, credit=False)
    return len(ended)


def drop(user: User, item_id: int, reason: str, *, dropped: bool = True) -> None:
    """Takes a question out of everybody's total, or brings it back. The answers are kept."""
    item, reason = item_for(user, item_id), stated(reason)
    with editing(user, item.problem_set_id) as problem_set:
        kept = problem_set.items.filter(dropped=False).exclude(pk=item_id).count()
        if dropped and kept < (problem_set.draw or 1):
            raise Refusal("That would leave a student too few questions. Add another first.", 409)
        if Item.objects.filter(pk=item_id, dropped=not dropped).update(dropped=dropped):
            history.record(problem_set, user, f"{'Dropped' if dropped else 'Brought back'} {_named(item)}: {reason}")
            follow_terms(problem_set, credit=problem_set.draw is not None)


def _named(item: Item) -> str:
    return f"“{item.title}”"

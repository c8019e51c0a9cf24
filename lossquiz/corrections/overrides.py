"""Setting a score by hand, and taking a bad question out."""

from decimal import Decimal
from fractions import Fraction

from django.db import transaction

from lossquiz.accounts.models import User
from lossquiz.corrections.access import item_for, stated, students_question
from lossquiz.courses.models import INSTRUCTORS
from lossquiz.grading.records import cache_scores, score_of
from lossquiz.grading.services import points_earned
from lossquiz.problemsets import changes
from lossquiz.problemsets.access import editing, lock
from lossquiz.problemsets.generation import start_generating
from lossquiz.problemsets.issuing import fill
from lossquiz.problemsets.models import Item, Purpose, Question, Retired
from lossquiz.refusal import Refusal
from lossquiz.ui import filters


def override(user: User, question_id: int, points: Decimal | None, reason: str) -> None:
    """With no points, the score is again what the answers earn."""
    question = students_question(user, question_id)
    item, reason = question.item, stated(reason)
    if question.retired or item.dropped or not item.points:
        raise Refusal("This question no longer counts, so it has no score to set.", 409)
    if points is not None and not 0 <= points <= item.points:
        raise Refusal(f"The points must be from 0 to {filters.points(item.points)}.")
    with transaction.atomic():
        lock([question.assignment_id])
        before = filters.points(points_earned(question, score_of(question)))
        credit = "" if points is None else str(Fraction(round(points, 4)) / Fraction(item.points))
        question.adjustments.create(credit=credit, reason=reason)
        cache_scores(Question.objects.filter(pk=question_id))
        after = filters.points(points_earned(question, score_of(question)))
        did = "Lifted the override on" if points is None else "Overrode"
        said = f"{did} {_named(item)}, from {before} to {after} points: {reason}"
        changes.record(item.problem_set, user, said, question.student_id)


def void(user: User, question_id: int, reason: str) -> Question:
    """Gives one student a new question with all its attempts. Their answers to the old one stay, and count no more."""
    question = students_question(user, question_id, INSTRUCTORS)
    item, assignment, reason = question.item, question.assignment, stated(reason)
    with editing(user, item.problem_set_id) as problem_set:
        lock([assignment.pk])
        if not Question.objects.filter(pk=question_id, retired="").exists():
            raise Refusal("This question has already been replaced.", 409)
        assignment.problem_set = problem_set
        if assignment.terms_for().is_late:
            raise Refusal("Their time has ended, so a new question would cost them points. Give them more first.", 409)
        assignment.questions.filter(item=item, purpose=Purpose.GRADED).update(retired=Retired.VOIDED)
        new = fill(assignment, Purpose.GRADED).get(item=item)
        changes.record(problem_set, user, f"Voided and replaced {_named(item)}: {reason}", question.student_id)
        changes.announce(problem_set, assignment)
    return new


def void_for_all(user: User, item_id: int, reason: str) -> int:
    """Those whose time has ended keep the old question, or they would lose its points. Says how many they are."""
    item, reason = item_for(user, item_id), stated(reason)
    with editing(user, item.problem_set_id) as problem_set:
        if item.dropped:
            raise Refusal("This question is dropped. Bring it back first.", 409)
        lock(list(problem_set.assignments.values_list("pk", flat=True)))
        current = item.questions.filter(purpose=Purpose.GRADED, retired="")
        holders = problem_set.assignments.filter(questions__in=current).select_related("member")
        ended = [each.pk for each in holders if each.terms_for().is_late]
        if ended and len(ended) == len(holders):
            raise Refusal("Everybody's time has ended. Move the due date first, or drop the question.", 409)
        item.questions.exclude(purpose=Purpose.PRACTICE).exclude(assignment__in=ended).update(retired=Retired.VOIDED)
        start_generating(problem_set)
        whom = "everybody who still had time" if ended else "everybody"
        changes.record(problem_set, user, f"Voided and replaced {_named(item)} for {whom}: {reason}")
        changes.announce(problem_set, credit=False)
    return len(ended)


def drop(user: User, item_id: int, reason: str, *, dropped: bool = True) -> None:
    """Takes a question out of everybody's total, or brings it back. The answers are kept."""
    item, reason = item_for(user, item_id), stated(reason)
    with editing(user, item.problem_set_id) as problem_set:
        kept = problem_set.items.filter(dropped=False).exclude(pk=item_id).count()
        if dropped and kept < (problem_set.draw or 1):
            raise Refusal("That would leave a student too few questions. Add another first.", 409)
        if Item.objects.filter(pk=item_id, dropped=not dropped).update(dropped=dropped):
            changes.record(problem_set, user, f"{'Dropped' if dropped else 'Brought back'} {_named(item)}: {reason}")
            changes.announce(problem_set, credit=problem_set.draw is not None)


def _named(item: Item) -> str:
    return f"“{item.title}”"

"""One assignment from a person's two.

Seeds, the draw and the clock all belong to an assignment, so one of the two stands whole, and answers are never mixed.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from lossquiz.assessment.grading import drafts
from lossquiz.assessment.grading.models import CachedScore, Draft
from lossquiz.assessment.grading.records import locked
from lossquiz.assessment.problemsets.exam_ends import resume
from lossquiz.assessment.problemsets.models import Assignment, Dataset, Key, Purpose, Question, Retired
from lossquiz.assessment.problemsets.terms import ALWAYS, NEVER
from lossquiz.courses.models import Membership
from lossquiz.rosters.belongings import keys_to

DATES = "opens_at", "due_at", "is_early"  # a window is taken whole
# The other fields are the sitting's, and stay with it. A test fails for a new field of `Assignment`.
GRANTED: dict[str, Callable[[Any, Any], Any]] = {
    "excused": max,
    "late_days": max,
    "extra_minutes": max,
    "extra_attempts": max,
}


def has_work(assignment: Assignment) -> bool:
    """Whether the assignment was worked on. A begun exam counts, and so does a score that staff have set."""
    graded = assignment.questions.filter(purpose=Purpose.GRADED)
    return bool(assignment.started_at) or assignment.has_begun or _touched(graded).exists()


def claim(assignment: Assignment | None) -> tuple[bool, ...]:
    """Ranks assignments to choose which is kept. Questions that were only opened may be half solved on paper."""
    return (has_work(assignment), assignment.has_opened) if assignment else ()


def combine(stands: Assignment, yields: Assignment | None, kept: Membership) -> None:
    """Leaves `stands` as the kept member's only assignment, with the more generous of each exception."""
    if stands.member_id != kept.pk:
        _delete(stands.questions.filter(purpose=Purpose.TRIAL))
    stands.member = kept
    if yields:
        is_sat = stands.started_at is not None and stands.terms_for().is_closed
        for name in ["excused"] if is_sat else GRANTED:  # a finished exam must not open again
            setattr(stands, name, GRANTED[name](getattr(stands, name), getattr(yields, name)))
        if not is_sat:
            _combine_windows(stands, yields)
        if not (stands.started_at or yields.started_at or yields.terms_for().is_closed):
            resume(stands)  # they could still have begun under the other account
        _set_aside(yields, stands)
    stands.questions.update(student=kept.user)
    stands.save()


def _combine_windows(stands: Assignment, yields: Assignment) -> None:
    """Takes the other's sitting and own dates, unless that would replace later ones or cut begun work short."""
    has_later = (yields.due_at or ALWAYS) > (stands.due_at or ALWAYS)
    takes_dates = has_later or not (stands.opens_at or stands.due_at)
    for names in ["group"] * (not stands.group), DATES * takes_dates:
        taken = {name: getattr(yields, name) for name in names}
        window = stands.problem_set.window(stands.circumstances._replace(**taken))
        is_shorter = (window.due_at or NEVER) < (stands.window.due_at or NEVER) and stands.usual_window.due_at
        if not (stands.has_begun and is_shorter):
            vars(stands).update(taken)


def _set_aside(yields: Assignment, stands: Assignment) -> None:
    """Deletes the assignment that yields. Its questions that were worked on stay on record, and are never regraded."""
    worked_on = list(_touched(yields.questions.exclude(purpose=Purpose.TRIAL)).order_by("pk"))
    _delete(yields.questions.exclude(pk__in=[each.pk for each in worked_on]))
    for draft in Draft.objects.filter(question__in=worked_on).exclude(question__purpose=Purpose.PRACTICE):
        drafts.hand_in(locked(draft.question))
    for question in worked_on:
        if question.purpose == Purpose.GRADED:
            question.purpose, question.retired = Purpose.SET_ASIDE, Retired.VOIDED
        alike = Question.objects.filter(
            assignment__in=[stands, yields], item=question.item_id, purpose=question.purpose
        )
        question.number = alike.aggregate(last=Max("number", default=0))["last"] + 1
        question.assignment, question.student_id = stands, stands.member.user_id
        question.save(update_fields=["purpose", "retired", "number", "assignment", "student"])
    Assignment.objects.filter(pk=yields.pk).delete()


def _touched(questions: QuerySet[Question]) -> QuerySet[Question]:
    """The questions that somebody acted on, as shown by any row of theirs except those made for everybody."""
    traces = Q()
    for key in keys_to(Question):
        if key.model not in (Key, CachedScore):
            traces |= Q(Exists(key.model._base_manager.filter(**{key.name: OuterRef("pk")})))
    return questions.filter(traces)


def _delete(questions: QuerySet[Question]) -> None:
    Dataset.objects.filter(question__in=questions).delete()

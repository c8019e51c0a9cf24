"""A student's own clock: starting and handing in an exam, their time factor and their section."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from decimal import Decimal

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.grading import drafts
from lossquiz.assessment.grading.models import Draft
from lossquiz.assessment.grading.rescoring import follow_own_terms, follow_terms
from lossquiz.assessment.problemsets import conditions, dates, exam_ends, history
from lossquiz.assessment.problemsets.access import (
    assignment_of,
    lock,
    problem_set_for,
    require_not_excused,
    require_open,
)
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet, Topic
from lossquiz.assessment.problemsets.terms import ALWAYS, NEVER
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import Membership, Role


def start(user: User, id: int, access_code: str = "") -> Assignment:
    """Starts the student's exam clock. Starting again changes nothing."""
    with _own(user, id) as assignment:
        if not assignment.problem_set.is_exam:
            raise Refusal("Only an exam needs starting.", 409)
        refusal = None if assignment.started_at else _start(assignment, access_code)
        conditions.note_device(assignment, user.origin)
    if refusal:
        raise refusal
    return assignment


def _start(assignment: Assignment, access_code: str) -> Refusal | None:
    assignment.problem_set.course.require_current()
    if assignment.terms_for().is_closed:
        raise Refusal("This exam has closed.", 409)
    if refusal := conditions.refusal_of_code(assignment, access_code):
        return refusal
    assignment.started_at, assignment.time_factor = timezone.now(), assignment.member.time_factor
    assignment.has_begun, assignment.devices = True, []
    _save_clock(assignment)
    return None


def hand_in(user: User, id: int) -> None:
    """Ends the student's exam, and with it their drafts."""
    with _own(user, id) as assignment:
        if assignment.started_at is None:
            raise Refusal("There is no exam under way to hand in.", 409)
        if not assignment.terms_for().is_closed:
            assignment.handed_in_at = timezone.now()
            _save_clock(assignment)
    for draft_id in Draft.waiting().filter(question__assignment=assignment).values_list("pk", flat=True):
        drafts.hand_in_if_due(draft_id)


def _save_clock(assignment: Assignment) -> None:
    assignment.save(update_fields=["started_at", "handed_in_at", "time_factor", "has_begun", "devices"])
    follow_own_terms(assignment)


@contextmanager
def _own(user: User, id: int) -> Iterator[Assignment]:
    problem_set, member = problem_set_for(user, id, [Role.STUDENT])
    require_open(before := assignment_of(problem_set, member))
    require_not_excused(before)
    conditions.require_in_room(before, user.origin)
    end = before.terms_for().closes_at
    with transaction.atomic():
        lock([before.pk])
        member.refresh_from_db(fields=["time_factor", "section"])
        yield assignment_of(problem_set, member)
    planned = max(each.due_at or ALWAYS for each in problem_set.windows)
    if problem_set.last_closes_at and (end or NEVER) > planned:  # the class's results may be waiting for them
        with transaction.atomic():
            locked = get_object_or_404(ProblemSet.objects.select_for_update(no_key=True), pk=id)
            follow_terms(locked, before, credit=False)


def follow_time_factor(problem_set: ProblemSet, member: Membership, was: Decimal, by: User) -> None:
    """Gives the member's new factor to an exam that is under way or still to come. A finished one is left alone."""
    lock([assignment_of(problem_set, member).pk])
    before = copy(member)
    before.time_factor = was
    assignment = assignment_of(problem_set, before)
    exam_ends.fix_ends([assignment])
    assignment.member = member
    if not assignment.terms_for().is_over:
        if assignment.started_at:
            assignment.time_factor = member.time_factor
            exam_ends.cut_off([assignment])
        if said := history.differences({"time_factor": was}, {"time_factor": member.time_factor}, "UTC"):
            history.record(problem_set, by, f"Changed {said[0]}.", member.user_id)
    assignment.save(update_fields=["time_factor", "ended_at"])
    follow_terms(problem_set, assignment)


def follow_section(problem_set: ProblemSet, member: Membership, was: str, by: User | None) -> None:
    """Moves a student to their new section's sitting, unless `keep_section` holds them in the old one."""
    lock([assignment_of(problem_set, member).pk])
    before = copy(member)
    before.section = was
    assignment = assignment_of(problem_set, before)
    window = assignment.window
    dates.keep_section(assignment, was, member.section)
    assignment.member = member
    if is_moved := assignment.window != window:
        if not assignment.started_at:  # so they have missed only the old sitting
            exam_ends.resume(assignment)
        text = dates.described(window, assignment.window, problem_set.course.time_zone)
        history.record(problem_set, by, f"Moved to another section. {text}", member.user_id, Topic.DATES)
    assignment.save(update_fields=["section", "ended_at"])
    if is_moved:
        follow_own_terms(assignment)

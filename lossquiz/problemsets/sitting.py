"""A student's own clock: starting and handing in an exam, and their time factor."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.courses.models import Membership, Role
from lossquiz.problemsets import changes
from lossquiz.problemsets.access import assignment_of, lock, problem_set_for, require_open
from lossquiz.problemsets.models import Assignment, ProblemSet
from lossquiz.problemsets.policy import Kind
from lossquiz.refusal import Refusal


def start(user: User, id: int) -> Assignment:
    """Starting again changes nothing."""
    with _own(user, id) as assignment:
        problem_set = assignment.problem_set
        if not problem_set.is_exam:
            raise Refusal("Only an exam needs starting.", 409)
        if assignment.started_at is None:
            if assignment.terms_for().is_closed:
                raise Refusal("This exam has closed.", 409)
            assignment.started_at, assignment.time_factor = timezone.now(), assignment.member.time_factor
            _save_clock(assignment)
        return assignment


def finish(user: User, id: int) -> Assignment:
    with _own(user, id) as assignment:
        if assignment.started_at is None:
            raise Refusal("There is no exam under way to hand in.", 409)
        if not assignment.terms_for().is_closed:
            assignment.handed_in_at = timezone.now()
            _save_clock(assignment)
        return assignment


def _follow_time_factor(problem_set: ProblemSet, member: Membership) -> Assignment:
    """An exam under way takes the member's new factor. One that has ended takes only a higher one."""
    lock([assignment_of(problem_set, member).pk])
    assignment = assignment_of(problem_set, member)
    if assignment.started_at and (member.time_factor > assignment.time_factor or not assignment.terms_for().is_closed):
        assignment.time_factor = member.time_factor
        assignment.save(update_fields=["time_factor"])
    return assignment


def _save_clock(assignment: Assignment) -> None:
    assignment.save(update_fields=["started_at", "handed_in_at", "time_factor"])
    changes.terms_changed.send(ProblemSet, problem_set=assignment.problem_set, assignment=assignment, credit=True)


@contextmanager
def _own(user: User, id: int) -> Iterator[Assignment]:
    problem_set, member = problem_set_for(user, id, [Role.STUDENT])
    require_open(problem_set, member)
    assignment_id = assignment_of(problem_set, member).pk
    with transaction.atomic():
        lock([assignment_id])
        yield assignment_of(problem_set, member)


@transaction.atomic
def reconsider(course_id: int, member: Membership | None = None, *, rescore: bool = True, **_: Any) -> None:
    """After a change to the course's time zone, to who is in it, or to one `member`'s time factor."""
    published = ProblemSet.objects.filter(course_id=course_id).exclude(published_at=None)
    for problem_set in (published.filter(kind=Kind.EXAM) if member else published).select_for_update(no_key=True):
        changes.announce(problem_set, _follow_time_factor(problem_set, member) if member else None, credit=rescore)

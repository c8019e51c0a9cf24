"""What follows when the terms of a problem set change: its history, its last closing time, and its scores."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db.models.functions import Greatest
from django.dispatch import Signal

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import Assignment, Event, ProblemSet
from lossquiz.assessment.problemsets.terms import Circumstances, deadlines
from lossquiz.core.ui import filters
from lossquiz.courses.models import Membership, Role

# Sent inside the transaction, with `problem_set`, the `assignment` if only one is affected, and whether the change
# is to `credit` or only to totals and what is shown.
terms_changed = Signal()


def record(problem_set: ProblemSet, by: User | None, text: str, student_id: int | None = None) -> None:
    Event.objects.create(problem_set=problem_set, by=by, text=text, student_id=student_id)


def differences(before: Mapping[str, Any], after: Mapping[str, Any], zone: str) -> list[str]:
    """Such as "due at from Mon 4 Jan 2027, 23:59 CET to none"."""
    return [
        f"{name.replace('_', ' ')} from {_shown(before[name], zone)} to {_shown(value, zone)}"
        for name, value in after.items()
        if before[name] != value
    ]


def announce(problem_set: ProblemSet, assignment: Assignment | None = None, *, credit: bool = True) -> None:
    last_closes_at = _last_close(problem_set)
    moved, problem_set.last_closes_at = last_closes_at != problem_set.last_closes_at, last_closes_at
    if moved:
        problem_set.save(update_fields=["last_closes_at"])
    terms_changed.send(ProblemSet, problem_set=problem_set, assignment=assignment, credit=credit)
    if moved and assignment and problem_set.withholds:  # everybody's results now wait for another moment
        terms_changed.send(ProblemSet, problem_set=problem_set, assignment=None, credit=False)


def _last_close(problem_set: ProblemSet) -> datetime | None:
    if problem_set.due_at is None:
        return None
    students = Membership.objects.filter(course_id=problem_set.course_id, role=Role.STUDENT, is_test=False)
    unassigned = students.exclude(assignments__problem_set=problem_set).values_list("time_factor")
    fields = Greatest("member__time_factor", "time_factor"), *Circumstances._fields[1:]
    assigned = problem_set.assignments.filter(member__in=students, excused=False).values_list(*fields)
    cases: list[Any] = [(), *unassigned.distinct(), *assigned.distinct()]
    ends = (deadlines(problem_set, Circumstances(*case), problem_set.course.time_zone)[1] for case in cases)
    return max(filter(None, ends))


def _shown(value: object, zone: str) -> str:
    match value:
        case datetime():
            return filters.when(value, zone)
        case bool():
            return "yes" if value else "no"
        case Decimal():
            return filters.points(value)
    return "none" if value is None else str(value).replace("_", " ")

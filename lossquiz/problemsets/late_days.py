"""Late days: a student moves their own due date, out of an allowance for the term."""

from django.db import transaction
from django.db.models import Sum
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.courses.models import Membership, Role
from lossquiz.problemsets import changes
from lossquiz.problemsets.access import assignment_of, lock, problem_set_for, require_open
from lossquiz.problemsets.models import Assignment, ProblemSet
from lossquiz.problemsets.policy import Kind
from lossquiz.refusal import Refusal


def spend_late_day(user: User, id: int, number: int) -> Assignment:
    """Takes the `number`th late day on this set, so that a repeated request takes no second one."""
    problem_set, member = problem_set_for(user, id, [Role.STUDENT])
    require_open(problem_set, member)
    assignment_id = assignment_of(problem_set, member).pk
    with transaction.atomic():
        # Two sets must not spend the same day, and this one's last closing time may move. The locks are taken in the
        # order in which a change to the member takes them, or the two would deadlock.
        get_object_or_404(Membership.objects.select_for_update(no_key=True), pk=member.pk)
        problem_set = get_object_or_404(ProblemSet.objects.select_for_update(no_key=True), pk=id)
        lock([assignment_id])
        assignment = assignment_of(problem_set, member)
        if number == assignment.late_days + 1:
            if not may_spend_late_day(assignment):
                raise Refusal("A late day is for homework that has not closed, while you have one left.", 409)
            assignment.late_days = number
            assignment.save(update_fields=["late_days"])
            changes.record(assignment.problem_set, user, f"Took late day {number}.", user.pk)
            changes.announce(assignment.problem_set, assignment)
        return assignment


def may_spend_late_day(assignment: Assignment) -> bool:
    terms = assignment.terms_for()
    is_due = assignment.problem_set.kind == Kind.HOMEWORK and terms.due_at is not None and not terms.is_closed
    return is_due and late_days_left(assignment.member) > 0


def late_days_left(member: Membership) -> int:
    allowed = member.course.late_days
    return allowed and max(allowed - member.assignments.aggregate(spent=Sum("late_days", default=0))["spent"], 0)

"""Changes to who is in a course and on what terms, with what follows for its problem sets."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.grading import exams
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.problemsets.access import lock_class, locked_sets
from lossquiz.assessment.problemsets.policy import Kind
from lossquiz.core.refusal import Refusal
from lossquiz.courses.forms import MemberForm, checked
from lossquiz.courses.models import Membership, Role
from lossquiz.courses.sections import Sections
from lossquiz.courses.services import locked_course, managed_member, save_changes


@transaction.atomic
def update_member(
    user: User, course_id: int, member_id: int, dropped: bool | None = None, **changes: Any
) -> Membership:
    """Changes a member's settings, or drops or restores them. Somebody who is dropped keeps their work."""
    course = locked_course(user, course_id)
    member, values = managed_member(user, course_id, member_id), checked(MemberForm, changes)
    if "section" in values:
        values["section"] = Sections(course.memberships.exclude(pk=member.pk)).named(values["section"])
    if dropped is not None:
        values["dropped_at"] = (member.dropped_at or timezone.now()) if dropped else None
    factor, section = member.time_factor, member.section
    changed = save_changes(member, values)
    if "role" in changed and member.is_staff and member.is_invited:
        raise Refusal(f"{member.user.name} must accept their invitation before they can be staff.")
    if not course.memberships.filter(role=Role.INSTRUCTOR).exists():
        raise Refusal("A course needs an instructor. Give somebody else that role first.")
    if "time_factor" in changed:
        follow_time_factor(member, factor, user)
    if "section" in changed:
        follow_sections(course_id, [(member, section)], user)
    if changed & {"role", "dropped_at"}:
        follow_enrolment(course_id)
    return member


def follow_enrolment(course_id: int) -> None:
    """Works out again when results show. Call it in the transaction that drops, restores or removes students."""
    for problem_set in locked_sets(course_id):
        follow_terms(problem_set, credit=False)


def follow_time_factor(member: Membership, was: Decimal, by: User) -> None:
    for exam in locked_sets(member.course_id).filter(kind=Kind.EXAM):
        exams.follow_time_factor(exam, member, was, by)


def follow_sections(course_id: int, moved: Sequence[tuple[Membership, str]], by: User | None) -> None:
    """Gives students the dates of their new sections. Each comes with the section that they were in."""
    for problem_set in locked_sets(course_id) if moved else ():
        if problem_set.sittings:
            lock_class(problem_set)
            for member, was in moved:
                exams.follow_section(problem_set, member, was, by)
            follow_terms(problem_set, credit=False)

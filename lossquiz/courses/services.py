from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.utils import timezone

from exercises.questions.notation import USUAL
from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership, places_of
from lossquiz.courses.forms import CourseForm, MemberForm, checked
from lossquiz.courses.models import INSTRUCTORS, STAFF, Course, Membership, Role, new_join_code
from lossquiz.courses.sections import Sections
from lossquiz.courses.signals import timing_changed


def require_teacher(user: User) -> None:
    if not user.can_teach:
        raise PermissionDenied("An administrator must allow you to create courses.")


@transaction.atomic
def create_course(user: User, title: str, time_zone: str, notation: str = USUAL, late_days: int = 0) -> Course:
    require_teacher(user)
    values = {"title": title, "time_zone": time_zone, "notation": notation, "late_days": late_days}
    course = Course.objects.create(**checked(CourseForm, values))
    course.memberships.create(user=user, role=Role.INSTRUCTOR)
    return course


def locked_course(user: User, course_id: int) -> Course:
    """For an instructor's change, in a transaction. The lock keeps two of them from each removing the other."""
    course = get_object_or_404(Course.objects.select_for_update(no_key=True), pk=course_id)
    membership(user, course_id, INSTRUCTORS)
    return course


@transaction.atomic
def update_course(user: User, course_id: int, **changes: Any) -> None:
    course = locked_course(user, course_id)
    was = {"time_zone": course.time_zone}
    if "time_zone" in _apply(course, checked(CourseForm, changes)):
        timing_changed.send(Course, course_id=course_id, by=user, was=was)


def memberships_of(user: User) -> QuerySet[Membership]:
    return places_of(user).select_related("course").order_by("-course_id")


def members(user: User, course_id: int, *, dropped: bool = False) -> QuerySet[Membership]:
    membership(user, course_id, STAFF)
    found = Membership.including_dropped.filter(course_id=course_id, dropped_at__isnull=not dropped)
    return found.select_related("user").order_by(Lower("user__name"), "pk")


def managed_member(user: User, course_id: int, member_id: int) -> Membership:
    """Anybody who is or was in the course, for its instructor."""
    membership(user, course_id, INSTRUCTORS)
    return get_object_or_404(Membership.including_dropped.select_related("user"), course_id=course_id, pk=member_id)


def replace_join_link(user: User, course_id: int, *, enabled: bool) -> None:
    """Either way, the old link stops working."""
    membership(user, course_id, INSTRUCTORS)
    Course.objects.filter(pk=course_id).update(join_code=new_join_code() if enabled else None)


def join(user: User, course: Course) -> Membership:
    member, _ = Membership.including_dropped.get_or_create(course=course, user=user, defaults={"role": Role.STUDENT})
    if member.dropped_at:
        raise Refusal("You were dropped from this course. Ask its instructor to restore you.", 403)
    return member


@transaction.atomic
def update_member(
    user: User, course_id: int, member_id: int, dropped: bool | None = None, **changes: Any
) -> Membership:
    """Somebody who is dropped keeps their work, and has it back when they are restored."""
    course = locked_course(user, course_id)
    member, values = managed_member(user, course_id, member_id), checked(MemberForm, changes)
    if "section" in values:
        values["section"] = Sections(course.memberships.exclude(pk=member.pk)).named(values["section"])
    if dropped is not None:
        values["dropped_at"] = (member.dropped_at or timezone.now()) if dropped else None
    was = {"time_factor": member.time_factor}
    changed = _apply(member, values)
    if "role" in changed and member.is_staff and member.is_invited:
        raise Refusal(f"{member.user.name} must accept their invitation before they can be staff.")
    if not course.memberships.filter(role=Role.INSTRUCTOR).exists():
        raise Refusal("A course needs an instructor. Give somebody else that role first.")
    if "time_factor" in changed:
        timing_changed.send(Course, course_id=course_id, member=member, by=user, was=was)
    if changed & {"role", "dropped_at"}:
        timing_changed.send(Course, course_id=course_id, rescore=False)
    return member


def _apply(record: Course | Membership, values: dict[str, Any]) -> set[str]:
    """Saves the values that differ, and gives their names."""
    changed = {name for name, value in values.items() if getattr(record, name) != value}
    for name in changed:
        setattr(record, name, values[name])
    record.save(update_fields=changed)
    return changed

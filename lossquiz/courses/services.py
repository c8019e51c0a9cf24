from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404

from exercises.questions.notation import USUAL
from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership, places_of
from lossquiz.courses.forms import CourseForm, checked
from lossquiz.courses.models import INSTRUCTORS, STAFF, Course, Membership, Role, new_join_code


def require_teacher(user: User) -> None:
    if not user.can_teach:
        raise PermissionDenied("An administrator must allow you to create courses.")


@transaction.atomic
def create_course(
    user: User, title: str, time_zone: str, notation: str = USUAL, late_days: int = 0, **words: str
) -> Course:
    require_teacher(user)
    values = {"title": title, "time_zone": time_zone, "notation": notation, "late_days": late_days, **words}
    course = Course.objects.create(**checked(CourseForm, values))
    course.memberships.create(user=user, role=Role.INSTRUCTOR)
    return course


def locked_course(user: User, course_id: int) -> Course:
    """Locks a course for its instructor's change, so that two instructors cannot each remove the other."""
    course = get_object_or_404(Course.objects.select_for_update(no_key=True), pk=course_id)
    membership(user, course_id, INSTRUCTORS)
    return course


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
    """Makes a new join link, or turns joining off. Either way, the old link stops working."""
    membership(user, course_id, INSTRUCTORS)
    Course.objects.filter(pk=course_id).update(join_code=new_join_code() if enabled else None)


def join(user: User, course: Course) -> Membership:
    course.require_current()
    member, _ = Membership.including_dropped.get_or_create(course=course, user=user, defaults={"role": Role.STUDENT})
    if member.dropped_at:
        raise Refusal("You were dropped from this course. Ask its instructor to restore you.", 403)
    return member


def save_changes(record: Course | Membership, values: dict[str, Any]) -> set[str]:
    """Saves the values that differ, and gives their names."""
    changed = {name for name, value in values.items() if getattr(record, name) != value}
    for name in changed:
        setattr(record, name, values[name])
    record.save(update_fields=changed)
    return changed

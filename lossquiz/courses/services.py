from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.utils import timezone

from exercises.questions.notation import USUAL
from lossquiz.accounts.models import User
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, STAFF, Course, Membership, Role, new_join_code
from lossquiz.refusal import Refusal


def require_teacher(user: User) -> None:
    if not user.can_teach:
        raise PermissionDenied("An administrator must allow you to create courses.")


@transaction.atomic
def create_course(user: User, title: str, time_zone: str, notation: str = USUAL) -> Course:
    require_teacher(user)
    course = Course.objects.create(title=title, time_zone=time_zone, notation=notation)
    course.memberships.create(user=user, role=Role.INSTRUCTOR)
    return course


def update_course(user: User, course_id: int, title: str, time_zone: str, notation: str) -> None:
    membership(user, course_id, INSTRUCTORS)
    Course.objects.filter(pk=course_id).update(title=title, time_zone=time_zone, notation=notation)


def memberships_of(user: User) -> QuerySet[Membership]:
    return user.memberships.select_related("course").order_by("-course_id")


def members(user: User, course_id: int) -> QuerySet[Membership]:
    course = membership(user, course_id, STAFF).course
    return course.memberships.select_related("user").order_by(Lower("user__name"), "pk")


def replace_join_link(user: User, course_id: int, *, enabled: bool) -> None:
    """Either way, the old link stops working."""
    membership(user, course_id, INSTRUCTORS)
    Course.objects.filter(pk=course_id).update(join_code=new_join_code() if enabled else None)


def join(user: User, course: Course) -> None:
    if not course.memberships.filter(user=user).exists():
        Membership.including_dropped.update_or_create(
            course=course, user=user, defaults={"role": Role.STUDENT, "dropped_at": None}
        )


@transaction.atomic
def change_role(user: User, course_id: int, member_id: int, role: Role | None) -> Membership:
    """With no role the member leaves the course. Their work stays, and is there again if they come back."""
    # The lock keeps two instructors from each removing the other.
    course = get_object_or_404(Course.objects.select_for_update(), pk=course_id)
    membership(user, course_id, INSTRUCTORS)
    member = get_object_or_404(course.memberships, pk=member_id)
    if role != Role.INSTRUCTOR and not course.memberships.filter(role=Role.INSTRUCTOR).exclude(pk=member_id).exists():
        raise Refusal("A course needs an instructor. Give somebody else that role first.")
    if role:
        member.role = role
        member.save(update_fields=["role"])
    else:
        member.dropped_at = timezone.now()
        member.save(update_fields=["dropped_at"])
    return member

"""An administrator's list of courses, and giving one to another instructor."""

from django.db import transaction
from django.db.models import Count, Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from lossquiz.accounts.access import require_admin
from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import Course, Membership, Role
from lossquiz.rosters.enrolment import follow_enrolment


def all_courses(user: User) -> QuerySet[Course]:
    """Every course, newest first, with its `instructors` and its number of `students`."""
    instructors = Membership.objects.filter(role=Role.INSTRUCTOR).select_related("user")
    students = Count("memberships", filter=Q(memberships__role=Role.STUDENT, memberships__dropped_at=None))
    found = _courses(user).prefetch_related(Prefetch("memberships", instructors, to_attr="instructors"))
    return found.annotate(students=students).order_by("-pk")


@transaction.atomic
def hand_over(user: User, course_id: int, username: str, keep_instructors: bool = False) -> Membership:
    """Makes somebody the course's instructor. Its present ones are dropped, unless they are kept."""
    course = get_object_or_404(_courses(user).select_for_update(no_key=True, of=["self"]), pk=course_id)
    successor = User.objects.filter(username__iexact=username.strip()).first()
    if not (successor and successor.is_active and successor.can_sign_in):
        raise Refusal(f"Nobody who can sign in has the username “{username[:150]}”. Look under Accounts, or add them.")
    place = {"role": Role.INSTRUCTOR, "dropped_at": None}
    member, _ = Membership.including_dropped.update_or_create(place, course=course, user=successor)
    if not keep_instructors:
        course.memberships.filter(role=Role.INSTRUCTOR).exclude(pk=member.pk).update(dropped_at=timezone.now())
    follow_enrolment(course_id)
    return member


def _courses(user: User) -> QuerySet[Course]:
    require_admin(user)
    return Course.objects.exclude(deletion_jobs__isnull=False)

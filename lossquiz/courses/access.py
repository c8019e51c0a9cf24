"""Who may do what in a course. Every service function starts here."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.courses.models import EVERYONE, Course, Membership, Role


def membership(user: User, course_id: int, roles: Collection[Role] = EVERYONE) -> Membership:
    """The user's place in the course. To an outsider the course does not exist."""
    member = get_object_or_404(places_of(user), course_id=course_id)
    if member.role not in roles:
        raise PermissionDenied(f"This is for the course's {' and '.join(f'{role}s' for role in roles)}.")
    member.user = user  # with what a launch from an LMS confines them to
    return member


def places_of(user: User) -> QuerySet[Membership]:
    """The user's memberships. A visit from an LMS reaches one course only."""
    places = Membership.objects.filter(user_id=user.pk)
    return places.filter(course_id=user.confined_to) if user.confined_to else places


def taught_by(user: User) -> QuerySet[Course]:
    return Course.objects.filter(pk__in=places_of(user).filter(role=Role.INSTRUCTOR).values("course_id"))


def governed_by(user: User) -> QuerySet[User]:
    """The accounts that open nothing but a student's place in the user's own courses. A dropped place counts too."""
    taught = taught_by(user)
    elsewhere = Membership.including_dropped.exclude(role=Role.STUDENT, course__in=taught)
    places = Membership.including_dropped.filter(course__in=taught)
    students = User.objects.filter(is_admin=False, can_teach=False, pk__in=places.values("user_id"))
    return students.exclude(pk__in=elsewhere.values("user_id"))

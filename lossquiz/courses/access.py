"""Who may do what in a course. Every service function starts here."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.courses.models import EVERYONE, Membership, Role


def membership(user: User, course_id: int, roles: Collection[Role] = EVERYONE) -> Membership:
    """The user's place in the course. To an outsider the course does not exist."""
    member = get_object_or_404(Membership, course_id=course_id, user_id=user.pk)
    if member.role not in roles:
        raise PermissionDenied(f"This is for the course's {' and '.join(f'{role}s' for role in roles)}.")
    return member

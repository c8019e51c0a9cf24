"""An instructor's reset link for a student, which must never open anything outside that course."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.accounts.passwords import reset_link
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Membership, Role


class StudentTokens(PasswordResetTokenGenerator):
    """Tokens for a student's reset link, which become void as soon as the student gains any other role."""

    key_salt = "lossquiz.courses.student_passwords"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{_roles(user)}"


student_tokens = StudentTokens()


def student_reset_link(user: User, course_id: int, member_id: int) -> tuple[User, str]:
    membership(user, course_id, INSTRUCTORS)
    member = get_object_or_404(Membership, course_id=course_id, pk=member_id)
    student = member.user
    if member.is_invited:  # the invitation has them check the email address, which can reset the password later
        raise Refusal(f"{student.name} has no password yet. Give them their invitation.")
    if student.identities.exists():
        raise Refusal(f"{student.name} uses the campus sign-in, so the link must come from an administrator.")
    if _roles(student) != (False, False, [(course_id, Role.STUDENT)]):
        raise Refusal(
            f"{student.name} is more than a student of this course, so the link must come from an administrator."
        )
    return student, reset_link(student, "student_reset_confirm", student_tokens)


def _roles(user: User) -> tuple[bool, bool, list[tuple[int, str]]]:
    """All the user's rights and roles. Places from which they were dropped count, since those can be restored."""
    places = Membership.including_dropped.filter(user=user)
    return user.is_admin, user.can_teach, sorted(places.values_list("course_id", "role"))

"""A course's own questions hold their keys, so they are for its instructors, and for others only if shared."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.authoring.models import OwnQuestion, SelfTest
from lossquiz.courses.access import membership, taught_by
from lossquiz.courses.models import INSTRUCTORS, STAFF, Membership, Role


def question_for(user: User, id: int) -> tuple[OwnQuestion, Membership]:
    question = get_object_or_404(OwnQuestion, pk=id)
    return question, membership(user, question.course_id, INSTRUCTORS)


def self_test_for(user: User, id: int) -> tuple[SelfTest, Membership]:
    test = get_object_or_404(SelfTest.objects.defer("text"), pk=id)
    return test, membership(user, test.course_id, INSTRUCTORS)


def shared_with(user: User, course_id: int | None = None) -> QuerySet[OwnQuestion]:
    """The shared questions that an instructor may see or, with a course, may copy into it.

    A question is hidden from the students of every course that holds it or a copy, even if they teach elsewhere.
    It is also hidden from a course whose staff include such a student, since they would see the copy.
    """
    if user.confined_to or not taught_by(user).exists():
        return OwnQuestion.objects.none()
    staff = Membership.objects.filter(course__in=[course_id], role__in=STAFF).values("user_id")
    readers = Q(user=user) | Q(user__in=staff, course__archived_at=None)
    studied = Membership.including_dropped.filter(readers, role=Role.STUDENT).values("course_id")
    secret = OwnQuestion.objects.filter(course__in=studied).values("lineage")
    return OwnQuestion.objects.filter(is_shared=True).exclude(lineage__in=secret)

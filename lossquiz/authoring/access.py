"""A course's own questions hold their keys, so they are for its instructors alone."""

from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.authoring.models import OwnQuestion, SelfTest
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Membership


def question_for(user: User, id: int) -> tuple[OwnQuestion, Membership]:
    question = get_object_or_404(OwnQuestion, pk=id)
    return question, membership(user, question.course_id, INSTRUCTORS)


def self_test_for(user: User, id: int) -> tuple[SelfTest, Membership]:
    test = get_object_or_404(SelfTest.objects.defer("text"), pk=id)
    return test, membership(user, test.course_id, INSTRUCTORS)

"""What staff may put right."""

from collections.abc import Collection

from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.access import in_full
from lossquiz.assessment.problemsets.access import assignment_of, problem_set_for
from lossquiz.assessment.problemsets.models import Assignment, Item, Purpose, Question
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, STAFF, Role

LONGEST_TEXT = 2000


def students_assignment(user: User, problem_set_id: int, student_id: int, roles: Collection[Role]) -> Assignment:
    problem_set, member = problem_set_for(user, problem_set_id, roles)
    students = member.course.memberships.filter(role=Role.STUDENT).select_related("user")
    return assignment_of(problem_set, get_object_or_404(students, user_id=student_id))


def students_question(user: User, id: int, roles: Collection[Role] = STAFF) -> Question:
    question = get_object_or_404(in_full(Question.objects.all()), pk=id, purpose=Purpose.GRADED)
    membership(user, question.item.problem_set.course_id, roles)
    return question


def item_for(user: User, id: int, roles: Collection[Role] = INSTRUCTORS) -> Item:
    item = get_object_or_404(Item.objects.select_related("problem_set__course"), pk=id)
    membership(user, item.problem_set.course_id, roles)
    return item


def stated(text: str, what: str = "reason", *, required: bool = True) -> str:
    """Checks and tidies a reason or a comment that will be stored."""
    text = text.replace("\0", "").strip()
    if required and not text:
        raise Refusal(f"Give a {what}.")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A {what} has at most {LONGEST_TEXT:,} characters.")
    return text

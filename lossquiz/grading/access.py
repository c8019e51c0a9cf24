"""Who may see which question and submission."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.courses.access import membership
from lossquiz.courses.models import EVERYONE, STAFF
from lossquiz.grading.models import Submission
from lossquiz.problemsets.access import require_open
from lossquiz.problemsets.models import Purpose, Question


def in_full(questions: QuerySet[Question]) -> QuerySet[Question]:
    """With all that it takes to show and score them."""
    return questions.select_related("dataset", "item__problem_set__course", "reveal", "hints_taken")


def own_question(user: User, id: int) -> Question:
    question = get_object_or_404(in_full(Question.objects.all()), pk=id, student_id=user.pk)
    problem_set = question.item.problem_set
    member = membership(user, problem_set.course_id, STAFF if question.purpose == Purpose.TRIAL else EVERYONE)
    require_open(problem_set, member)
    return question


def submission_for(user: User, id: int) -> Submission:
    """One's own, or for staff any in their course."""
    found = Submission.objects.select_related("question__item__problem_set", "question__reveal")
    submission = get_object_or_404(found, pk=id)
    question = submission.question
    membership(user, question.item.problem_set.course_id, EVERYONE if question.student_id == user.pk else STAFF)
    return submission

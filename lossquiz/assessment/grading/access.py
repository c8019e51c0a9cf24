"""Who may see which question and submission."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.grading.records import FOR_SCORING
from lossquiz.assessment.problemsets import conditions
from lossquiz.assessment.problemsets.access import require_begun, require_not_excused, require_shown
from lossquiz.assessment.problemsets.models import Purpose, Question
from lossquiz.core import sql
from lossquiz.courses.access import membership
from lossquiz.courses.models import EVERYONE, STAFF

_IN_FULL = *FOR_SCORING, "dataset", "hints_taken"
_OWN = sql.Select(Question, "question.id = %s AND question.student_id = %s", _IN_FULL)


def in_full(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Adds to a query of questions all that it takes to show and score them."""
    return questions.select_related(*_IN_FULL)


def own_question(user: User, id: int) -> Question:
    question = _OWN.or_404(id, user.pk)
    member = question.assignment.member
    if member.dropped_at or user.confined_to not in (None, member.course_id):
        raise Http404
    if question.purpose == Purpose.TRIAL and not member.is_staff:
        raise Http404
    question.assignment.problem_set, member.user = question.item.problem_set, user
    require_shown(question.item.problem_set, member)
    require_begun(question.assignment)
    conditions.admit(question.assignment, user.origin)
    return question


def submission_for(user: User, id: int) -> Submission:
    """A submission that the user may see: their own, or for staff any in their course."""
    submission = get_object_or_404(Submission, pk=id)
    question = submission.question = in_full(Question.objects.all()).get(pk=submission.question_id)
    membership(user, question.item.problem_set.course_id, EVERYONE if question.student_id == user.pk else STAFF)
    if question.student_id == user.pk:  # its feedback may quote the question
        question.assignment.problem_set = question.item.problem_set
        require_not_excused(question.assignment)
        conditions.require_in_room(question.assignment, user.origin)
    return submission

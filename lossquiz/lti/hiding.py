"""Which problem sets a student from an LMS may not open.

An LMS never says what it hides. It only lets a student follow a link, so a linked set opens by its own link alone.
"""

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet
from lossquiz.assessment.problemsets.policy import Kind
from lossquiz.courses.models import Membership
from lossquiz.lti.models import Person, Standing, Visit


def mark_linked(problem_set: ProblemSet) -> None:
    """Marks a problem set as linked. That is for good, as an LMS does not say when a link is deleted."""
    ProblemSet.objects.filter(pk=problem_set.pk).update(is_linked=True)
    problem_set.is_linked = True


def hidden_from(member: Membership) -> Q:
    """The condition for the problem sets that this student may not open.

    It may match only linked sets, or a test student's.
    """
    exams = Q(_is_guest(member), kind=Kind.EXAM) if member.is_test else Q()
    if member.user.confined_to:
        return exams | (Q(is_linked=True) & ~Q(pk=member.user.launched_set or 0))
    return exams | Q(_is_in_lms(member), ~_has_been_let_in(member), is_linked=True)


def _is_guest(member: Membership) -> Exists:
    return Exists(Person.objects.filter(member=member, is_learner=False).exclude(launched_as=Standing.STAND_IN))


def _is_in_lms(member: Membership) -> Exists:
    """Whether the student is known to an LMS. Whoever joined without the LMS has no link to follow."""
    return Exists(Person.objects.filter(Q(member=member) | Q(lookalike=member)))


def _has_been_let_in(member: Membership) -> Q:
    """Whether they have just followed the set's link, or have begun it. A password or token then opens it too."""
    visits = Visit.objects.filter(user=member.user_id, link__problem_set=OuterRef("pk"), expires_at__gte=timezone.now())
    started = Assignment.objects.filter(member=member, problem_set=OuterRef("pk")).exclude(started_at=None)
    answers = Submission.objects.filter(question__student=member.user_id, question__item__problem_set=OuterRef("pk"))
    return Q(Exists(visits)) | Q(Exists(started)) | Q(Exists(answers))

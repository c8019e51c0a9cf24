"""Archiving a course, and deleting it with all its people's work."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.models import Draft, Submission
from lossquiz.assessment.problemsets.models import Assignment, Dataset, GenerationJob, Question
from lossquiz.core.refusal import Refusal
from lossquiz.core.work import dispatch
from lossquiz.courses.models import Course, Membership
from lossquiz.courses.services import locked_course
from lossquiz.rosters import belongings
from lossquiz.rosters.models import DeletionJob

# A slice is short, since on SQLite every answer on the site waits for it.
SUBMISSIONS_A_SLICE, QUESTIONS_A_SLICE, PEOPLE_A_SLICE = 1000, 300, 5


@transaction.atomic
def archive(user: User, course_id: int, *, archived: bool) -> None:
    course = locked_course(user, course_id)
    if archived != course.is_archived:
        if archived:
            _require_no_exam(course)
        course.archived_at = timezone.now() if archived else None
        course.save(update_fields=["archived_at"])


def _require_no_exam(course: Course) -> None:
    begun = Assignment.objects.filter(member__in=course.memberships.all(), started_at__isnull=False)
    for each in begun.filter(handed_in_at=None, ended_at=None).select_related("problem_set__course", "member__user"):
        terms = each.terms_for()
        if terms.is_exam and terms.closes_at and not terms.is_closed:  # one with no end could hold the course for ever
            raise Refusal(f"{each.member.user.name} is sitting “{each.problem_set.title}”. Wait until it ends.", 409)


@transaction.atomic
def delete(user: User, course_id: int, confirmation: str) -> None:
    """Closes the course to everybody at once, and has its rows deleted in the background."""
    course = locked_course(user, course_id)
    if confirmation.casefold().split() != course.title.casefold().split():
        raise Refusal(f"Deleting cannot be undone. To confirm it, give the course's name: {course.title}")
    _require_no_exam(course)
    now = timezone.now()
    Course.objects.filter(pk=course_id).update(archived_at=now, join_code=None)
    course.memberships.update(dropped_at=now)
    course.lms_contexts.all().delete()  # or a launch would enrol people again
    course.own_questions.update(is_shared=False)
    GenerationJob.objects.filter(problem_set__course=course).delete()
    _go_on(course_id)


@transaction.atomic
def delete_slice(job_id: int) -> None:
    for job in DeletionJob.objects.filter(pk=job_id).select_related("course"):
        if DeletionJob.finish(job_id):
            if _delete_work(job.course) or _delete_places(job.course):
                _go_on(job.course_id)
            else:
                job.course.delete()


def _go_on(course_id: int) -> None:
    dispatch.after_commit(DeletionJob, [DeletionJob.objects.create(course_id=course_id).pk])


def _delete_work(course: Course) -> bool:
    questions = _some(Question.objects.filter(item__problem_set__course=course), QUESTIONS_A_SLICE)
    submissions = _some(Submission.objects.filter(question__in=questions), SUBMISSIONS_A_SLICE)
    Submission.objects.filter(pk__in=submissions).delete()
    if len(submissions) < SUBMISSIONS_A_SLICE:
        Draft.objects.filter(question__in=questions).delete()  # like submissions, they protect their questions
        Dataset.objects.filter(question__in=questions).delete()  # which takes the questions with them
    return bool(questions)


def _delete_places(course: Course) -> bool:
    """Deletes some memberships, with each account that a roster or an LMS made and that has no other."""
    places = list(Membership.including_dropped.filter(course=course).select_related("user")[:PEOPLE_A_SLICE])
    for place in places:
        place.delete()
        belongings.erase_if_spare(place.user)
    return bool(places)


def _some(rows: QuerySet[Question] | QuerySet[Submission], count: int) -> list[int]:
    return list(rows.values_list("pk", flat=True)[:count])

"""A course again, without its people or their work."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db import transaction

from lossquiz.accounts.models import User
from lossquiz.assessment.building.copying import copy_problem_set
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Course
from lossquiz.courses.services import create_course
from lossquiz.courses.signals import course_copied

MOST_DAYS = 36_500


@transaction.atomic
def copy_course(user: User, course_id: int, title: str, days: int) -> Course:
    source = membership(user, course_id, INSTRUCTORS).course
    course = create_course(user, title, source.time_zone, source.notation, source.late_days)
    copy_contents(source, course, days)
    return course


@transaction.atomic
def copy_contents(source: Course, course: Course, days: int) -> None:
    """Copies a course's problem sets and all else but people and work. The caller has checked the rights to both."""
    if abs(days) > MOST_DAYS:
        raise Refusal(f"Dates can move by at most {MOST_DAYS:,} days.")
    copies = {each.pk: copy_problem_set(each, course, days) for each in source.problem_sets.all()}
    course_copied.send(Course, source=source, course=course, problem_sets=copies)


def first_day(course: Course) -> date | None:
    moments = [moment for pair in course.problem_sets.values_list("opens_at", "due_at") for moment in pair if moment]
    return min(moments).astimezone(ZoneInfo(course.time_zone)).date() if moments else None

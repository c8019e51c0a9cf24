"""A course again, without its people or their work."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db import transaction

from lossquiz.accounts.models import User
from lossquiz.assessment.building.copying import copy_problem_set
from lossquiz.authoring.shelf import copy_unused_questions
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Course
from lossquiz.courses.services import create_course
from lossquiz.reports.gradebook.weights import copy_weights
from lossquiz.study.cards.services import copy_decks

MOST_DAYS = 36_500


@transaction.atomic
def copy_course(user: User, course_id: int, title: str, days: int) -> Course:
    """Copies a course's settings, problem sets, weights, decks and own questions. Dates move by `days`."""
    source = membership(user, course_id, INSTRUCTORS).course
    course = create_course(user, title, source.time_zone, source.notation, source.late_days, **source.words)
    if abs(days) > MOST_DAYS:
        raise Refusal(f"Dates can move by at most {MOST_DAYS:,} days.")
    copy_weights(source, course, {each.pk: copy_problem_set(each, course, days) for each in source.problem_sets.all()})
    copy_decks(source, course)
    copy_unused_questions(source, course)
    return course


def first_day(course: Course) -> date | None:
    windows = [window for each in course.problem_sets.all() for window in each.windows]
    moments = [moment for each in windows for moment in (each.opens_at, each.due_at) if moment]
    return min(moments).astimezone(ZoneInfo(course.time_zone)).date() if moments else None

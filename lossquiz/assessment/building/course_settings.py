"""A course's settings, which its problem sets' deadlines depend on."""

from typing import Any

from django.db import transaction

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.problemsets import history
from lossquiz.assessment.problemsets.access import locked_sets
from lossquiz.courses.forms import CourseForm, checked
from lossquiz.courses.services import locked_course, save_changes


@transaction.atomic
def update_course(user: User, course_id: int, **changes: Any) -> None:
    course = locked_course(user, course_id)
    zone = course.time_zone
    if "time_zone" in save_changes(course, checked(CourseForm, changes)):
        for problem_set in locked_sets(course_id):
            is_dated = problem_set.due_at or problem_set.sittings
            if is_dated and not problem_set.is_exam:  # late days follow the zone's clock
                history.record(problem_set, user, f"Changed the course's time zone from {zone} to {course.time_zone}.")
                follow_terms(problem_set)

"""A course with a term's work from thousands of students, made by copying the records of fifty."""

import random
from functools import cache

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.cycle import FAMILIES
from lossquiz.accounts.models import User
from lossquiz.assessment.building.services import ItemSpec, create_problem_set
from lossquiz.assessment.grading.models import CachedScore, Submission, Verdict
from lossquiz.assessment.problemsets.models import Assignment, Dataset, Key, Question
from lossquiz.courses.models import Course, Membership
from lossquiz.courses.services import create_course
from lossquiz.ops.demo.work import invent_work
from lossquiz.reports.insight.models import Summary
from lossquiz.reports.insight.services import course_report

ORIGINALS, SETS, STRIDE = 50, 9, 10**6
COPIED = User, Membership, Assignment, Dataset, Question, Key, Submission, Verdict, CachedScore, Summary


@cache
@transaction.atomic
def _original() -> tuple[Course, dict]:
    """The course, and the range of ids that its students' records have in each table."""
    teacher, chance = User.objects.create(username="large", can_teach=True), random.Random(1)
    course = create_course(teacher, "Large", "UTC")
    before = {model: _last_id(model) for model in COPIED}
    ability = {}
    for number in range(ORIGINALS):
        student = User.objects.create(username=f"s{number}", name=f"Student {number}")
        member = course.memberships.create(user=student, role="student", section="ABCDE"[number % 5])
        ability[member] = chance.uniform(0.2, 0.5)
    for number in range(SETS):
        made = create_problem_set(
            teacher, course.pk, [ItemSpec(family) for family in FAMILIES * 2], title=f"Set {number}"
        )
        made.published_at = timezone.now()
        made.save()
        invent_work(made, ability, timezone.now(), chance)
    _summarise(course)
    return course, {model: (before[model] + 1, _last_id(model)) for model in COPIED}


def _summarise(course: Course) -> None:
    """Does what the sweep would have done by now."""
    course_report(course.memberships.get(role="instructor").user, course.pk)


def grown_to(size: int) -> Course:
    course, ranges = _original()
    _summarise(course)
    for copy in range(course.memberships.count() // ORIGINALS, size // ORIGINALS):
        with transaction.atomic(), connection.cursor() as cursor:
            for model, ids in ranges.items():
                table, fields = model._meta.db_table, model._meta.concrete_fields
                columns = ", ".join(f'"{field.column}"' for field in fields)
                values = ", ".join(_copied(field, copy) for field in fields)
                among = f"{model._meta.pk.column} BETWEEN %s AND %s"
                cursor.execute(f"INSERT INTO {table} ({columns}) SELECT {values} FROM {table} WHERE {among}", ids)
    return course


def submissions(course: Course) -> int:
    return Submission.objects.filter(question__item__problem_set__course=course).count()


def _copied(field, copy: int) -> str:
    if field.primary_key or field.related_model in COPIED:
        return f'"{field.column}" + {copy * STRIDE}'
    return f"username || '-{copy}'" if field.name == "username" else f'"{field.column}"'


def _last_id(model) -> int:
    return model._base_manager.order_by("pk").values_list("pk", flat=True).last() or 0

"""The sample course, and fresh sign-ins for it."""

from datetime import timedelta
from decimal import Decimal
from itertools import cycle, islice
from typing import TypedDict

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from lossquiz.accounts.models import SAMPLE_PREFIX, ApiToken, User
from lossquiz.accounts.passwords import set_random_password
from lossquiz.accounts.tokens import new_token
from lossquiz.courses.models import Course, Membership, Role
from lossquiz.courses.services import create_course
from lossquiz.grading.submitting import submit
from lossquiz.problemsets.issuing import issue
from lossquiz.problemsets.models import ProblemSet, Purpose
from lossquiz.problemsets.services import Wanted, create_problem_set, publish

FIRST_NAMES = ["Amara", "Ben", "Chloé", "Dev", "Elif", "Finn", "Grace", "Hiro", "Inés", "Jonas", "Kavya"]
LAST_NAMES = ["Adeyemi", "Brandt", "Costa", "Dang", "Eriksen", "Farouk", "García", "Horvat", "Ito", "Joshi"]
# The first students are left for the visitor to be. The next few have done some work, so the gradebook has some.
UNTOUCHED, AT_WORK = 2, 4


class SignIn(TypedDict):
    username: str
    password: str
    token: str


class Demo(TypedDict):
    url: str
    course: int
    instructor: SignIn
    students: list[SignIn]


def prepare_demo(class_size: int) -> Demo:
    with transaction.atomic():
        instructor, _ = User.objects.get_or_create(
            username=f"{SAMPLE_PREFIX}instructor", defaults={"name": "Maya Okafor", "can_teach": True}
        )
        taught = instructor.memberships.filter(role=Role.INSTRUCTOR).order_by("course_id").first()
        course = taught.course if taught else create_course(instructor, "Foundations of data science (sample)", "UTC")
        homework = None if taught else _problem_sets(instructor, course)
        students = _students(course, class_size)
        sign_ins = _sign_ins([instructor, *students])
    if homework:
        _do_some_work(homework, students[UNTOUCHED : UNTOUCHED + AT_WORK])
    return {"url": settings.PUBLIC_URL, "course": course.pk, "instructor": sign_ins[0], "students": sign_ins[1:]}


def _problem_sets(instructor: User, course: Course) -> ProblemSet:
    due_at = (timezone.now() + timedelta(days=14)).replace(hour=23, minute=59, second=59, microsecond=999_999)
    items = [Wanted(family, Decimal(12)) for family in ("loss-at-w", "best-slope", "risk-parabola", "best-constant")]
    homework = create_problem_set(instructor, course.pk, items, title="How wrong is this line?", due_at=due_at)
    publish(instructor, homework.pk)
    create_problem_set(instructor, course.pk, items[1::2], title="Review before the exam", attempts=3)
    return homework


def _students(course: Course, count: int) -> list[User]:
    names = islice(zip(cycle(FIRST_NAMES), cycle(LAST_NAMES)), count)
    wanted = [User(username=f"{SAMPLE_PREFIX}student-{i}", name=" ".join(name)) for i, name in enumerate(names, 1)]
    User.objects.bulk_create(wanted, ignore_conflicts=True)
    stored = User.objects.in_bulk([user.username for user in wanted], field_name="username")
    students = [stored[user.username] for user in wanted]
    Membership.objects.bulk_create(
        (Membership(course=course, user=student, role=Role.STUDENT) for student in students), ignore_conflicts=True
    )
    return students


def _sign_ins(users: list[User]) -> list[SignIn]:
    tokens = [new_token(user, "Sample course") for user in users]
    sign_ins: list[SignIn] = [
        {"username": user.username, "password": set_random_password(user), "token": secret}
        for user, (_, secret) in zip(users, tokens, strict=True)
    ]
    User.objects.bulk_update(users, ["password"], batch_size=200)
    ApiToken.objects.bulk_create(token for token, _ in tokens)
    return sign_ins


def _do_some_work(homework: ProblemSet, students: list[User]) -> None:
    """Each makes a typical mistake on every part, then puts most of them right."""
    for index, student in enumerate(students):
        for question in issue(homework, student.pk, Purpose.GRADED)[: len(students) - index]:
            keys = question.keys.latest().parts
            submit(question, {id: key["mistakes"][index % len(key["mistakes"])]["answer"] for id, key in keys.items()})
            submit(question, {part["id"]: keys[part["id"]]["key"] for part in question.parts[: 6 - index]})

"""The sample course, and fresh sign-ins for it."""

from itertools import cycle, islice
from typing import TypedDict

from django.conf import settings
from django.db import transaction

from lossquiz.accounts.models import SAMPLE_PREFIX, ApiToken, User
from lossquiz.accounts.passwords import set_random_password
from lossquiz.accounts.tokens import new_token
from lossquiz.courses.models import Course, Membership, Role
from lossquiz.courses.services import create_course
from lossquiz.ops.demo.term import fill_term

FIRST_NAMES = ["Amara", "Ben", "Chloé", "Dev", "Elif", "Finn", "Grace", "Hiro", "Inés", "Jonas", "Kavya"]
LAST_NAMES = ["Adeyemi", "Brandt", "Costa", "Dang", "Eriksen", "Farouk", "García", "Horvat", "Ito", "Joshi"]
SECTIONS = "Monday", "Thursday"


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
        students = _students(course, class_size)
        sign_ins = _sign_ins([instructor, *students])
        if not taught:
            fill_term(instructor, course)
    return {"url": settings.PUBLIC_URL, "course": course.pk, "instructor": sign_ins[0], "students": sign_ins[1:]}


def _students(course: Course, count: int) -> list[User]:
    names = islice(zip(cycle(FIRST_NAMES), cycle(LAST_NAMES)), count)
    wanted = [User(username=f"{SAMPLE_PREFIX}student-{i}", name=" ".join(name)) for i, name in enumerate(names, 1)]
    User.objects.bulk_create(wanted, ignore_conflicts=True)
    stored = User.objects.in_bulk([user.username for user in wanted], field_name="username")
    students = [stored[user.username] for user in wanted]
    places = zip(students, cycle(SECTIONS))
    Membership.objects.bulk_create(
        (Membership(course=course, user=student, role=Role.STUDENT, section=section) for student, section in places),
        ignore_conflicts=True,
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

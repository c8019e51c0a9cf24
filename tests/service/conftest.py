from decimal import Decimal

import pytest
from django.test import Client

from lossquiz.accounts.models import User
from lossquiz.accounts.tokens import new_token
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.courses.services import create_course


class Person:
    """Somebody with a signed-in browser and an API token."""

    password = "a long enough password"

    def __init__(self, username, course=None, role="student", **fields):
        self.user = User.objects.create(username=username, **{"name": username.title(), **fields})
        self.member = course and course.memberships.create(user=self.user, role=role)
        token, self.secret = new_token(self.user, "tests")
        token.save()
        self.browser = Client()
        self.sign_in()

    def sign_in(self):
        self.browser.force_login(self.user)

    def with_password(self):
        self.user.set_password(self.password)
        self.user.save()
        self.sign_in()
        return self

    def get(self, path, data=None, **options):
        return self.browser.get(path, data, **options)

    def post(self, path, data=None, **options):
        return self.browser.post(path, data, **options)

    def api(self, path, body=None, method=None, **headers):
        headers["Authorization"] = f"Bearer {self.secret}"
        send = getattr(Client(), (method or ("GET" if body is None else "POST")).lower())
        return send(f"/api/v1{path}", body, content_type="application/json", headers=headers)

    def answer(self, question, **answers):
        return self.api(f"/questions/{question.pk}/submissions", {"answers": answers}).json()

    def points(self, question):
        return self.api(f"/questions/{question.pk}/score").json()["points"]


@pytest.fixture
def person(db):
    return Person


@pytest.fixture
def teacher(person):
    return person("teacher", can_teach=True)


@pytest.fixture
def course(teacher):
    return create_course(teacher.user, "Risk", "Europe/Berlin")


@pytest.fixture
def student(person, course):
    return person("ada", course)


@pytest.fixture
def homework(teacher, course, student):
    items = [ItemSpec("best-slope", Decimal(8)), ItemSpec("best-constant", Decimal(1))]
    problem_set = create_problem_set(teacher.user, course.pk, items, title="Homework")
    publish(teacher.user, problem_set.pk)
    problem_set.refresh_from_db()
    return problem_set


@pytest.fixture
def question(homework, student):
    """The student's `best-slope`: four parts, two points each."""
    return issue(homework, student.user.pk, "graded").first()


@pytest.fixture
def keys(question):
    return {id: part["key"] for id, part in question.keys.latest().parts.items()}

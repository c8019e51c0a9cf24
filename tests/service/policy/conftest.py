from datetime import datetime

import pytest
import time_machine

from lossquiz.core.work.sweeper import sweep
from tests.oracles import right_answers


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def at(self, moment):
        """Moves to that moment, and lets the workers catch up."""
        self.traveller.move_to(datetime.fromisoformat(moment))
        self.work()

    @staticmethod
    def work():
        while sweep():
            pass


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime.fromisoformat("2027-03-01T09:00Z")) as traveller:
        yield Clock(traveller)


class Sheet:
    """A published problem set, through the API."""

    def __init__(self, teacher, course, items, **policy):
        items = [{"family": "best-slope", "points": 8, **item} for item in items]
        made = teacher.api(f"/courses/{course.pk}/problem-sets", {"title": "Sheet", "items": items, **policy})
        self.teacher, self.id = teacher, ok(made)["id"]
        self.path = f"/problem-sets/{self.id}"
        ok(teacher.api(f"{self.path}/publish", {}))
        self.items = [item["id"] for item in ok(teacher.api(f"{self.path}/items"))["items"]]

    def questions(self, student):
        return [Asked(student, each) for each in ok(student.api(f"{self.path}/questions"))["items"]]

    def start(self, student):
        ok(student.api(f"{self.path}/start", {}))
        return self.questions(student)

    def own(self, student):
        return ok(student.api(f"{self.path}/me"))

    def work(self, student):
        return ok(self.teacher.api(f"{self.path}/students/{student.user.username}"))

    def points(self, student):
        return self.work(student)["points"]

    def grant(self, student, **exceptions):
        return ok(self.teacher.api(f"{self.path}/students/{student.user.username}", exceptions, method="PATCH"))

    def change(self, **policy):
        return ok(self.teacher.api(self.path, policy, method="PATCH"))

    def preview(self, **change):
        id = ok(self.teacher.api(f"{self.path}/regrades", {"reason": "A fault", **change}))["id"]
        Clock.work()
        return ok(self.teacher.api(f"/regrades/{id}"))

    def regrade(self, may_lower=True, **change):
        id = self.preview(**change)["id"]
        ok(self.teacher.api(f"/regrades/{id}/apply", {"may_lower": may_lower}))
        Clock.work()
        return ok(self.teacher.api(f"/regrades/{id}"))


class Asked:
    def __init__(self, student, question):
        self.student, self.question, self.id = student, question, question["id"]
        self.path, self.page = f"/questions/{self.id}", f"/questions/{self.id}/"
        self.right = right_answers(question)

    def call(self, action, body=None, **options):
        return self.student.api(f"{self.path}/{action}", {} if body is None else body, **options)

    def answer(self, answers):
        return ok(self.call("submissions", {"answers": answers}))

    def draft(self, answers):
        return ok(self.call("draft", {"answers": answers}, method="PUT"))

    def some(self, count):
        return dict(list(self.right.items())[:count])

    @property
    def score(self):
        return ok(self.student.api(f"{self.path}/score"))


def ok(reply):
    assert reply.status_code in (200, 204), reply.text
    return reply.json() if reply.content else None


def mark_all(teacher, course, percents):
    while waiting := ok(teacher.api(f"/courses/{course.pk}/marking"))["items"]:
        mark = {"part": "justification", "percent": percents[waiting[0]["text"]]}
        ok(teacher.api(f"/submissions/{waiting[0]['submission']}/marks", mark))


def set_factor(teacher, student, factor):
    member = student.member
    ok(teacher.api(f"/courses/{member.course_id}/members/{member.pk}", {"time_factor": factor}, method="PATCH"))


@pytest.fixture
def sheet(teacher, course, student):
    """Each item is a `best-slope` of four parts and 8 points, unless it says otherwise."""
    return lambda items=({},), **policy: Sheet(teacher, course, items, **policy)

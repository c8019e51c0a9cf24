"""A whole term on a moving clock. The expected points are plain arithmetic on what each student is made to do."""

import csv
import random
from collections import Counter
from fractions import Fraction
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from lossquiz.accounts.tokens import new_token
from tests.service.conftest import Person
from tests.service.policy.conftest import Sheet, ok

WRONG = "-98765"


def imported(teacher, course, count):
    rows = "".join(f"Student {number},s{number},s{number}@example.edu\n" for number in range(count))
    file = SimpleUploadedFile("roster.csv", f"Name,Username,Email\n{rows}".encode())
    headers = {"Authorization": f"Bearer {teacher.secret}"}
    assert Client().post(f"/api/v1/courses/{course.pk}/roster", {"file": file}, headers=headers).status_code == 200
    for member in course.memberships.filter(role="student").order_by("pk"):
        student = SimpleNamespace(user=member.user, member=member)
        token, student.secret = new_token(member.user, "tests")
        token.save()
        student.api = Person.api.__get__(student)
        yield student


def test_a_term_adds_up(teacher, course, clock):
    chance, students = random.Random(5), list(imported(teacher, course, 12))
    extended, excused, slow, overridden = students[:4]
    expected = {title: Counter() for title in ("Homework", "Exam")}
    name = lambda student: student.user.username  # noqa: E731

    policy = {"due_at": "2027-03-27T23:59:59+01:00", "late_window": 2, "late_credit": 60, "attempts": 3, "penalty": 10}
    homework = Sheet(teacher, course, [{"points": 10}, {"points": 7}], title="Homework", **policy)
    homework.grant(extended, due_at="2027-03-30T23:59:59+02:00")
    homework.grant(excused, excused=True)
    for moment, part, share in (
        ("2027-03-10T12:00+01:00", "sum-xy", 1),
        ("2027-03-27T23:59+01:00", "sum-xx", 1),
        ("2027-03-29T23:58+02:00", "slope", Fraction(60, 100)),
        ("2027-03-30T00:01+02:00", "risk", 0),
    ):
        clock.at(moment)
        for student in students:
            for asked, points in zip(homework.questions(student), (10, 7), strict=True):
                misses = chance.randint(0, 3)
                for miss in range(misses):
                    asked.answer({part: f"{WRONG}{miss}"})
                if chance.random() < 0.8:
                    asked.answer({part: asked.right[part]})
                    worth = 0 if misses == 3 else Fraction(points, 4) * Fraction(10 - misses, 10)
                    expected["Homework"][name(student)] += worth * (1 if student is extended else share)

    ok(teacher.api(f"/courses/{course.pk}/members/{slow.member.pk}", {"time_factor": 1.5}, method="PATCH"))
    window = {"opens_at": "2027-05-03T10:00+02:00", "due_at": "2027-05-03T10:25+02:00"}
    exam = Sheet(teacher, course, [{"points": 20}, {"points": 5}], title="Exam", kind="exam", minutes=20, **window)
    clock.at("2027-05-03T10:00+02:00")
    papers = [exam.start(student) for student in students]
    for student, (asked, dropped) in zip(students, papers, strict=True):
        dropped.answer(dropped.right)
        off = chance.choice([0, Fraction(1, 5), 3])  # the regrade will forgive less than a half
        asked.answer({"sum-xy": str(Fraction(asked.right["sum-xy"]) + off)})
        drafted = chance.random() < 0.5
        asked.draft({"sum-xy": "((", "sum-xx": asked.right["sum-xx"] if drafted else WRONG})
        expected["Exam"][name(student)] += 6 * ((off < 1) + drafted)  # the regrade will make it 24 points
    clock.at("2027-05-03T10:28+02:00")
    for asked, _ in papers:
        asked.answer({"slope": asked.right["slope"]})
    expected["Exam"][name(slow)] += 6

    clock.at("2027-05-04T09:00+02:00")
    ok(teacher.api(f"/items/{exam.items[1]}/drop", {"reason": "Not taught"}))
    exam.regrade(item=exam.items[0], points=24, corrections={"sum-xy": {"places": 0}})
    ok(teacher.api(f"{papers[3][0].path}/override", {"points": 17.5, "reason": "Sat it on paper"}))
    expected["Exam"][name(overridden)] = 17.5

    rows = list(csv.DictReader(teacher.api(f"/courses/{course.pk}/gradebook.csv").text.splitlines()))
    assert len(rows) == len(students)
    for row in rows:
        for title, points in expected.items():
            if (title, row["username"]) == ("Homework", name(excused)):
                assert row[title] == "EX"
            else:
                assert float(row[title]) == pytest.approx(points[row["username"]], abs=1e-4), (title, row)
    assert all(len(set(points.values())) > 3 for points in expected.values())

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client

from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.core.work.sweeper import sweep

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")
NOW = datetime(2031, 3, 3, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOW) as clock:
        yield clock


def days(count):
    return NOW + timedelta(days=count)


def told(person):
    found = person.api("/me/notices").json()["items"]
    page = person.get("/").text
    assert all(each["text"] in page for each in found)
    return [each["text"] for each in found]


def answer_all(student, problem_set):
    question = issue(problem_set, student.user.pk, "graded").get()
    student.answer(question, **{id: part["key"] for id, part in question.keys.latest().parts.items()})
    return question


def extend(teacher, problem_set, **changes):
    assert teacher.api(f"/problem-sets/{problem_set.pk}/students/ada", changes, "PATCH").status_code == 200


def test_work_that_is_due_soon_is_told_until_it_is_finished(person, teacher, course, student, published, clock):
    ben, cy, homework = person("ben", course), person("cy", course), published("One", due_at=days(3))
    assert told(student) == []
    clock.shift(timedelta(days=1, minutes=1))
    assert told(student) == told(ben) == ["“One” is due Thu 6 Mar 2031, 13:00 CET."]
    answer_all(ben, homework)
    cy.post("/notices/dismiss/", {"key": cy.api("/me/notices").json()["items"][0]["key"]})
    extend(teacher, homework, due_at=days(5).isoformat())
    assert told(student) == ["The dates of “One” have changed. It is due Sat 8 Mar 2031, 13:00 CET."]
    assert told(ben) == told(cy) == told(teacher) == []


def test_nothing_is_told_of_marks_until_the_results_are_out(person, teacher, course, student, published, clock):
    absent, exam = person("absent", course), published("Exam", kind="exam", minutes=30, due_at=days(5))
    student.api(f"/problem-sets/{exam.pk}/start", {})
    question = answer_all(student, exam)
    student.api(f"/problem-sets/{exam.pk}/hand-in", {})
    teacher.api(f"/questions/{question.pk}/override", {"points": 1, "reason": "Copied"})
    assert told(student) == []
    clock.shift(timedelta(days=5, minutes=2))
    assert (told(student), told(absent)) == (["The results of “Exam” are out."], [])
    review = student.api(f"/questions/{question.pk}/reviews", {"message": "I did not"}).json()
    assert told(teacher) == ["1 request for review is waiting."]
    teacher.api(f"/questions/{question.pk}/override", {"points": None, "reason": "Cleared"})
    teacher.api(f"/reviews/{review['id']}/reply", {"message": "Sorry"})
    assert [each[:22] for each in told(student)] == [
        "The staff have replied",
        "The staff have marked ",
        "The results of “Exam” ",
    ]
    teacher.api(f"/courses/{course.pk}", {"archived": True}, "PATCH")
    assert told(student) == told(teacher) == []


def test_each_notice_is_mailed_once_to_those_who_want_it(
    smtp, person, teacher, course, published, clock, django_capture_on_commit_callbacks
):
    def after(**wait):
        clock.shift(timedelta(**wait))
        smtp.messages.clear()
        while sweep():
            pass
        return [each["Subject"].strip() for each in smtp.messages]

    ada, _ = (person(name, course, email=f"{name}@uni.test") for name in ("ada", "ben"))
    homework = published("One", due_at=days(2) + timedelta(minutes=30))
    ada.post("/accounts/me/notices/", {"email": "on"})
    assert after(minutes=1) == []
    smtp.replies["ada@uni.test"] = "451 Try later"
    assert after(minutes=30) == []
    assert "could not be delivered" in ada.get("/accounts/me/notices/").text
    smtp.replies.clear()
    assert after(minutes=11) == ["[LossQuiz] Risk: “One” is due Wed 5 Mar 2031, 13:30 CET."]
    assert (smtp.recipients, smtp.last_link().endswith(f"/problem-sets/{homework.pk}/")) == (["ada@uni.test"], True)
    assert after(hours=2) == []
    with django_capture_on_commit_callbacks(execute=True):
        teacher.api(f"/problem-sets/{homework.pk}", {"due_at": days(9).isoformat()}, "PATCH")
    assert ["have changed" in each for each in after(seconds=20)] == [True]
    ada.post("/accounts/me/notices/", {"email": "off"})
    assert after(days=8) == []


def test_the_calendar_has_a_persons_own_deadlines_and_no_others(teacher, student, published):
    homework = published("One; two,\u2028three", due_at=days(3))
    excused = published("Excused", due_at=days(3))
    published("Exam", kind="exam", opens_at=days(7), due_at=days(8))
    published("Undated")
    extend(teacher, homework, due_at=days(4).isoformat())
    extend(teacher, excused, excused=True)
    address = student.api("/me/notice-choices", {"calendar": True}, "PATCH").json()["calendar_url"]
    lines = Client().get(address).text.replace("\r\n ", "").split("\r\n")
    assert [line for line in lines if line.startswith(("SUMMARY", "DTSTART", "DTEND"))] == [
        "SUMMARY:One\\; two\\,\u2028three due (Risk)",
        "DTSTART:20310307T120000Z",
        "SUMMARY:Exam (Risk)",
        "DTSTART:20310310T120000Z",
        "DTEND:20310311T120000Z",
    ]
    student.post("/accounts/me/notices/", {"calendar": "off"})
    assert Client().get(address).status_code == 404

"""A late day is offered and spent only where it can help."""

import re

import pytest

from tests.service.policy.conftest import ok

DUE = "2027-03-10T23:59+01:00"


@pytest.fixture(autouse=True)
def allowance(course):
    course.late_days = 3
    course.save()


def offer(student, homework):
    student.sign_in()
    page = student.get(f"{homework.path}/").text
    assert "Best slope" in page
    found = re.search(r"late-days/(\d+)/.*>Take (.*?)</button>.*becomes (.*?)\.", page, re.DOTALL)
    return found and found.groups()


def is_refused(student, homework, number=1):
    refused = student.api(f"{homework.path}/late-days/{number}", {}).status_code == 409
    return refused and homework.own(student)["late_days"] == 0


def test_the_new_date_is_shown_before_and_after(sheet, student):
    homework = sheet(due_at=DUE)
    assert offer(student, homework) == ("1", "a late day", "Thu 11 Mar 2027, 23:59 CET")
    assert is_refused(student, homework, 2)
    page = student.post(f"{homework.path}/late-days/1/", follow=True).text
    assert "Your due date is now Thu 11 Mar 2027, 23:59 CET." in page
    assert "Thu 11 Mar 2027" in homework.work(student)["history"][-1]["text"]


def test_after_the_due_date_as_many_are_offered_as_it_takes_to_be_on_time(sheet, student, clock):
    homework, hopeless = sheet(due_at=DUE, late_window=7), sheet(due_at="2027-03-08T23:59+01:00", late_window=7)
    clock.at("2027-03-12T12:00+01:00")
    assert offer(student, hopeless) is None
    assert is_refused(student, hopeless)
    assert offer(student, homework) == ("2", "2 late days", "Fri 12 Mar 2027, 23:59 CET")
    assert is_refused(student, homework)
    assert ok(student.api(f"{homework.path}/late-days/2", {}))["late_days_left"] == 1
    (asked,) = homework.questions(student)
    asked.answer(asked.right)
    assert homework.points(student) == 8


@pytest.mark.parametrize(
    ("verdicts", "is_right", "helps"),
    [("at_once", True, True), ("at_once", False, False), ("after_close", False, True)],
)
def test_one_can_put_an_earlier_answer_on_time_and_gives_no_verdict_away(
    sheet, student, clock, verdicts, is_right, helps
):
    homework = sheet(due_at=DUE, late_window=9, verdicts=verdicts)
    (asked,) = homework.questions(student)
    clock.at("2027-03-11T12:00+01:00")
    asked.answer(asked.right if is_right else {"slope": "12345"})
    clock.at("2027-03-18T12:00+01:00")
    assert bool(offer(student, homework)) == helps
    assert is_refused(student, homework) != helps
    assert homework.points(student) == 8 * is_right


@pytest.mark.parametrize("state", ["solved", "out of attempts", "given up", "excused", "overridden"])
def test_none_is_spent_with_nothing_left_to_earn(sheet, teacher, student, state):
    homework = sheet(due_at=DUE, attempts=1)
    (asked,) = homework.questions(student)
    {
        "solved": lambda: asked.answer(asked.right),
        "out of attempts": lambda: asked.answer(dict.fromkeys(asked.right, "12345")),
        "given up": lambda: ok(asked.call("give-up")),
        "excused": lambda: homework.grant(student, excused=True),
        "overridden": lambda: ok(teacher.api(f"{asked.path}/override", {"points": 1, "reason": "Why"})),
    }[state]()
    assert offer(student, homework) is None
    assert is_refused(student, homework)


def test_new_numbers_are_something_left_to_earn(sheet, student):
    homework = sheet(due_at=DUE, attempts=1, versions=2)
    (asked,) = homework.questions(student)
    asked.answer(dict.fromkeys(asked.right, "12345"))
    assert not is_refused(student, homework)

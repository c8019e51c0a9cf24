"""The manual's rule: what a student was told stands."""

import pytest

from tests.service.policy.conftest import ok, set_factor
from tests.service.policy.rules import DUE, EXAM, LATE, NEXT_WEEK, history, slip


@pytest.mark.parametrize("now", ["2027-03-01T09:56Z", "2027-03-01T12:05Z"])
def test_a_time_factor_leaves_a_finished_exam_alone(sheet, teacher, person, course, student, clock, now):
    exam, absent, other = sheet(**EXAM), person("bo", course), person("cy", course)
    (asked,), (others,) = exam.start(student), exam.start(other)
    clock.at("2027-03-01T09:55Z")
    asked.answer(asked.right)
    clock.at(now)
    shown = others.score["points"]
    for each in student, absent:
        set_factor(teacher, each, 2)
    assert (exam.points(student), exam.own(student)["closes_at"][11:16]) == (0, "09:50")
    assert others.score["points"] == shown
    assert ("time factor from 1 to 2" in history(exam, absent)) == (shown is None)


def test_nothing_sent_after_an_exam_counts_when_it_is_reopened(sheet, student, clock):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    clock.at("2027-03-01T09:55Z")
    asked.answer(asked.some(2))
    asked.draft({"slope": asked.right["slope"]})
    exam.grant(student, extra_minutes=30)
    clock.work()
    assert (exam.points(student), asked.score["draft"]) == (0, {})
    asked.draft(asked.some(1))
    clock.at(LATE)
    assert exam.points(student) == 2


def test_free_checks_use_attempts_once_an_extension_covers_them(sheet, student, clock):
    homework = sheet(due_at=DUE, attempts=1)
    (asked,) = homework.questions(student)
    clock.at(LATE)
    asked.answer({"sum-xy": "-1", "sum-xx": asked.right["sum-xx"]})
    asked.answer(asked.some(1))
    assert homework.grant(student, due_at=NEXT_WEEK)["points"] == 2


def test_a_free_answer_that_does_not_count_is_not_followed_after_an_extension(sheet, student, clock):
    homework = sheet(due_at=DUE, attempts=1)
    (asked,) = homework.questions(student)
    asked.answer({"sum-xy": "-1", "sum-xx": asked.right["sum-xx"]})
    clock.at(LATE)
    wrong, follows = slip(asked)
    assert asked.answer({"sum-xy": wrong, "slope": follows})["parts"]["slope"]["verdict"] == "correct"
    homework.grant(student, due_at=NEXT_WEEK)
    clock.work()
    assert (homework.points(student), homework.work(student)["pending"]) == (2, False)


@pytest.mark.parametrize("policy", [{"due_at": DUE}, EXAM | {"minutes": None}])
def test_removing_the_due_date_leaves_no_deadline_to_those_who_had_an_extension(sheet, student, policy):
    work = sheet(**policy | {"verdicts": "at_once"})
    work.grant(student, due_at=LATE)
    work.change(due_at=None)
    assert (work.own(student)["closes_at"], "own due dates" in history(work, student)) == (None, True)


def test_cutting_an_exam_ends_it_now_with_all_that_was_sent(sheet, student, clock):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    clock.at("2027-03-01T09:30Z")
    asked.answer(asked.some(1))
    asked.draft(asked.some(2))
    clock.at("2027-03-01T09:35Z")
    exam.change(minutes=20)
    asked.answer(asked.right)
    clock.work()
    assert (exam.points(student), exam.own(student)["closes_at"][11:16]) == (4, "09:35")


def test_cutting_a_due_date_or_a_late_window_takes_nothing_back(sheet, student, clock):
    homework = sheet(due_at=DUE, late_window=3)
    (asked,) = homework.questions(student)
    clock.at("2027-03-02T11:00Z")
    asked.answer(asked.some(1))
    clock.at(LATE)
    asked.answer(asked.some(2))
    homework.change(due_at="2027-03-01T10:00Z", late_window=0)
    asked.answer(asked.right)
    assert homework.points(student) == 3


def test_moving_the_opening_does_not_shut_out_those_who_began(sheet, person, course, student):
    exam, other = sheet(**EXAM), person("bo", course)
    (asked,) = exam.start(student)
    exam.change(opens_at="2027-03-01T11:00Z")
    asked.answer(asked.right)
    assert student.get(f"{exam.path}/").status_code == 200
    ok(student.api(f"{exam.path}/hand-in", {}))
    assert (exam.points(student), other.api(f"{exam.path}/start", {}).status_code) == (8, 403)


def test_a_tighter_tolerance_is_only_for_those_who_have_not_seen_their_box(sheet, person, course, student, clock):
    other = person("bo", course)
    homework = sheet()
    clock.work()
    (asked,) = homework.questions(student)
    homework.regrade(item=homework.items[0], corrections={"sum-xy": {"places": 5}})
    (later,) = homework.questions(other)
    assert [each.question["parts"][0]["places"] for each in (asked, later)] == [2, 5]
    verdicts = [each.answer({"sum-xy": f"{each.right['sum-xy']}.001"})["parts"]["sum-xy"] for each in (asked, later)]
    assert [each["verdict"] for each in verdicts] == ["correct", "incorrect"]

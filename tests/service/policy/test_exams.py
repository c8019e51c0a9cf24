import re

import pytest

from lossquiz.assessment.grading.models import Submission
from tests.service.policy.conftest import ok

WINDOW = {"kind": "exam", "minutes": 20, "opens_at": "2027-03-01T10:00Z", "due_at": "2027-03-01T10:25Z"}


@pytest.fixture
def exam(sheet, clock):
    made = sheet(**WINDOW)
    clock.at("2027-03-01T10:00Z")
    return made


def test_no_question_shows_before_the_start_and_none_starts_outside_the_window(sheet, student, clock):
    exam = sheet(**WINDOW)
    assert student.api(f"{exam.path}/start", {}).status_code == 403
    clock.at("2027-03-01T10:01Z")
    id = exam.work(student)["questions"][0]["id"]
    assert {student.api(path).status_code for path in (f"{exam.path}/questions", f"/questions/{id}")} == {403}
    assert student.get(f"/questions/{id}/").status_code == 403
    assert "Best slope" not in student.get(f"{exam.path}/").text
    clock.at("2027-03-01T10:26Z")
    assert student.api(f"{exam.path}/start", {}).status_code == 409


@pytest.mark.parametrize(
    ("factor", "start", "end"), [(1, "00", "20"), (1, "10", "25"), (1.5, "00", "30"), (1.5, "04", "34")]
)
def test_a_time_factor_lengthens_the_limit_and_the_window(exam, teacher, course, student, clock, factor, start, end):
    ok(teacher.api(f"/courses/{course.pk}/members/{student.member.pk}", {"time_factor": factor}, method="PATCH"))
    clock.at(f"2027-03-01T10:{start}Z")
    exam.start(student)
    clock.at(f"2027-03-01T10:{start}:50Z")
    exam.start(student)
    assert exam.own(student)["closes_at"][11:18] == f"10:{end}:0"


def test_a_right_and_a_wrong_student_are_shown_the_same(exam, person, course, clock):
    def seen(student, wrong):
        (asked,) = exam.start(student)
        sent = asked.answer({part: f"{text}+1000" if wrong else text for part, text in asked.right.items()})
        assert {part["verdict"] for part in sent["parts"].values()} == {"withheld"}
        assert {asked.call(action).status_code for action in ("give-up", "hints", "retry")} == {409}
        assert asked.call("another").status_code in (403, 409)
        assert student.get(f"{asked.page}review/").status_code == 409
        pages = [student.get(path).text for path in (f"{exam.path}/", f"/courses/{course.pk}/", "/")]
        pages.append(student.get(f"{asked.page}feedback/").text)
        told = [{name: value for name, value in part.items() if name != "read_as"} for part in sent["parts"].values()]
        own = r'(value|data-answer|data-seconds|data-at|data-url|data-owner|data-key)="[^"]*"|/questions/\d+/'
        return told, asked.score, exam.own(student)["points"], [re.sub(own, "", page) for page in pages]

    right, wrong = person("a", course, name="Same"), person("b", course, name="Same")
    assert seen(right, False) == seen(wrong, True)
    assert (exam.points(right), exam.points(wrong) < 8) == (8, True)


def test_results_wait_for_the_student_with_extra_time(exam, teacher, person, course, student, clock):
    slow = person("bo", course)
    ok(teacher.api(f"/courses/{course.pk}/members/{slow.member.pk}", {"time_factor": 2}, method="PATCH"))
    (asked,) = exam.start(student)
    asked.answer(asked.right)
    clock.at("2027-03-01T10:44Z")
    assert (asked.score["points"], asked.score["solution"]) == (None, None)
    ok(teacher.api(f"{exam.path}/release", {}))
    assert (asked.score["points"], asked.score["solution"]) == (8, None)
    (still,) = exam.start(slow)
    assert still.answer(still.right)["parts"]["slope"]["verdict"] == "withheld"
    clock.at("2027-03-01T10:46Z")
    assert asked.score["solution"]


def test_the_last_answer_counts_and_stays_so_once_verdicts_are_shown(exam, student):
    (asked,) = exam.start(student)
    asked.answer(asked.right)
    asked.answer({"risk": "-1"})
    exam.change(verdicts="at_once")
    assert exam.points(student) == 6


def test_the_last_draft_is_graded_once_when_time_ends(exam, student, clock):
    (asked,) = exam.start(student)
    asked.answer(asked.some(1))
    asked.draft({"sum-xy": "1", "sum-xx": "2"})
    asked.draft(asked.some(2) | {"sum-xy": "-999", "slope": "(("})
    assert 'value="-999"' in student.get(asked.page).text
    clock.at("2027-03-01T10:19Z")
    assert exam.points(student) == 2
    for moment in "10:21", "11:00":
        clock.at(f"2027-03-01T{moment}Z")
        assert (exam.points(student), Submission.objects.count()) == (2, 2)


def test_a_draft_in_time_outlives_late_typing_while_the_workers_are_behind(exam, student, clock):
    (asked,) = exam.start(student)
    asked.draft(asked.right)
    clock.traveller.shift(21 * 60)
    assert exam.work(student)["pending"]
    asked.draft({"slope": "0"})
    asked.answer({"slope": "0"})
    clock.work()
    assert (exam.points(student), exam.work(student)["pending"]) == (8, False)


def test_extra_minutes_move_the_moment_at_which_the_draft_is_handed_in(exam, student, clock):
    (asked,) = exam.start(student)
    asked.draft(asked.right)
    exam.grant(student, extra_minutes=10)
    assert 29 * 60 < int(student.get(f"{exam.path}/clock/").text) <= 30 * 60
    clock.at("2027-03-01T10:29Z")
    assert exam.points(student) is None
    clock.at("2027-03-01T10:31Z")
    assert exam.points(student) == 8


def test_handing_in_takes_the_draft_and_ends_the_exam(exam, student, clock):
    (asked,) = exam.start(student)
    asked.draft(asked.some(2))
    ok(student.api(f"{exam.path}/hand-in", {}))
    asked.answer(asked.right)
    clock.work()
    assert exam.points(student) == 4


def test_the_mock_exam_shows_its_results_when_it_is_handed_in(teacher, course, student):
    path = f"/problem-sets/{ok(teacher.api(f'/courses/{course.pk}/ready-sets/mock-exam', {}))['id']}"
    ok(teacher.api(f"{path}/publish", {}))
    first = student.post(f"{path}/start/").url
    assert "Show the solution" not in student.get(first).text
    student.post(f"{path}/hand-in/")
    assert "Show the solution" in student.get(first).text

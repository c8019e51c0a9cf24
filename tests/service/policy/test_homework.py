import pytest

from lossquiz.assessment.grading import rescoring
from lossquiz.assessment.problemsets.models import Item, ProblemSet, Purpose
from lossquiz.assessment.problemsets.sampling import seed_for
from tests.service.policy.conftest import ok

DUE = "2027-03-27T23:59:59+01:00"  # Berlin's clocks go forward that night


def test_late_credit_ends_at_the_same_time_of_day_across_daylight_saving(sheet, student, clock):
    homework = sheet(due_at=DUE, late_window=2, late_credit=75)
    (asked,) = homework.questions(student)
    assert homework.own(student)["closes_at"] == "2027-03-29T21:59:59Z"
    asked.answer(asked.some(1))
    clock.at("2027-03-29T23:59+02:00")
    asked.answer(asked.some(3))
    clock.at("2027-03-30T00:00+02:00")
    assert not asked.answer(asked.right)["parts"]["risk"]["counted"]
    assert homework.points(student) == 2 + 1.5 + 1.5


def test_late_days_come_from_one_allowance_and_a_repeated_request_takes_one(sheet, course, student, clock):
    course.late_days = 2
    course.save()
    first, second = sheet(due_at=DUE), sheet(due_at=DUE)
    for _ in range(2):
        taken = ok(student.api(f"{first.path}/late-days/1", {}))
    assert (taken["due_at"], taken["late_days_left"]) == ("2027-03-28T21:59:59Z", 1)
    clock.at("2027-03-28T23:59+02:00")
    assert student.api(f"{second.path}/late-days/1", {}).status_code == 409  # it has closed
    ok(student.api(f"{first.path}/late-days/2", {}))
    assert student.api(f"{first.path}/late-days/3", {}).status_code == 409
    (asked,) = first.questions(student)
    asked.answer(asked.right)
    assert first.points(student) == 8


def test_exceptions_are_for_one_student_and_are_on_record(sheet, person, course, student, clock):
    homework, other = sheet(due_at=DUE, attempts=1), person("bo", course)
    clock.at("2027-03-29T12:00Z")
    homework.grant(student, due_at="2027-04-01T00:00Z", extra_attempts=1, reason="Ill")
    for each in student, other:
        (asked,) = homework.questions(each)
        asked.answer({"sum-xy": "-999"})
        asked.answer(asked.right)
    assert (homework.points(student), homework.points(other)) == (8, 0)
    (event,) = homework.work(student)["history"]
    assert event["by"] == "Teacher"
    assert "extra attempts from 0 to 1. Ill" in event["text"]
    assert not homework.work(other)["history"]


def test_solutions_wait_for_the_last_extension_but_not_for_the_excused(sheet, person, course, student, clock):
    homework, other = sheet(due_at=DUE, solutions="after_close"), person("bo", course)
    homework.grant(other, due_at="2027-04-02T00:00Z")
    (asked,) = homework.questions(student)
    asked.answer(asked.right)
    clock.at("2027-04-01T00:00Z")
    assert asked.score["solution"] is None
    assert {asked.call("give-up").status_code, asked.call("another").status_code} == {409}
    homework.grant(other, excused=True)
    assert asked.score["solution"]


def test_an_answer_from_a_second_tab_is_refused_after_the_solution(sheet, student):
    (asked,) = sheet().questions(student)
    first = ok(asked.call("submissions", {"answers": asked.some(1)}, **{"Idempotency-Key": "k"}))
    asked.call("give-up")
    assert asked.call("submissions", {"answers": asked.right}).status_code == 409
    assert asked.call("draft", {"answers": asked.right}, method="PUT").status_code == 409
    assert ok(asked.call("submissions", {"answers": asked.some(1)}, **{"Idempotency-Key": "k"})) == first
    assert asked.score["points"] == 2


@pytest.mark.parametrize(("counts", "points"), [("best", 6), ("last", 2)])
def test_a_retry_has_new_numbers_and_fresh_attempts(sheet, student, counts, points):
    homework = sheet(versions=2, attempts=1, counts=counts)
    (first,) = homework.questions(student)
    assert first.call("retry").status_code == 409  # or a student could shop for easy numbers
    first.answer(first.some(3))
    assert ok(first.call("retry"))["id"] == ok(first.call("retry"))["id"]
    (second,) = homework.questions(student)
    assert second.question["data"] != first.question["data"]
    assert homework.points(student) == 6
    assert first.call("submissions", {"answers": first.right}).status_code == 409
    second.answer(second.some(1))
    assert homework.points(student) == second.score["points"] == points
    assert second.call("retry").status_code == 409


def test_each_student_draws_k_of_n_and_keeps_them(sheet, person, course, teacher):
    homework = sheet([{}] * 6, draw=2)
    students = [person(f"s{number}", course) for number in range(8)]
    drawn = [[each["item"] for each in homework.work(student)["questions"]] for student in students]
    assert {len(items) for items in drawn} == {2}
    assert len({tuple(items) for items in drawn}) > 1
    assert ok(teacher.api(homework.path))["points"] == 16
    assert teacher.api(f"{homework.path}/items", {"family": "best-slope", "points": 5}).status_code == 422
    ok(teacher.api(f"{homework.path}/items", {"family": "best-slope", "points": 8}))
    assert drawn == [[each["item"] for each in homework.work(student)["questions"]] for student in students]


def test_seeds_and_so_the_questions_that_are_drawn_are_those_of_the_first_release():
    items = [Item(pk=id, problem_set=ProblemSet(secret="a secret")) for id in range(1, 7)]
    assert [item.pk for item in sorted(items, key=lambda item: seed_for(item, 5))] == [6, 1, 5, 4, 2, 3]
    assert seed_for(items[0], 5, Purpose.GRADED, 0) % 10**12 == 667840949160


def test_hints_can_wait_for_a_wrong_answer(sheet, student):
    (asked,) = sheet(hints="after_miss").questions(student)
    asked.answer({"slope": "(("})
    assert asked.call("hints").status_code == 409
    asked.answer({"slope": "-999"})
    assert len(ok(asked.call("hints"))["hints"]) == 1


def test_a_large_class_is_rescored_by_the_workers_and_flagged_until_then(sheet, person, course, clock, monkeypatch):
    monkeypatch.setattr(rescoring, "QUESTIONS_A_BATCH", 1)
    homework, students = sheet(), [person(f"s{number}", course) for number in range(3)]
    for student in students:
        (asked,) = homework.questions(student)
        asked.answer({"sum-xy": "-999"})
        asked.answer(asked.right)
    homework.change(penalty=50)
    assert homework.work(students[-1])["pending"]
    clock.work()
    assert [(homework.points(each), homework.work(each)["pending"]) for each in students] == [(7, False)] * 3


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ({"minutes": 20}, "Only an exam"),
        ({"kind": "exam", "late_window": 1}, "no late answers"),
        ({"verdicts": "after_close", "attempts": 2}, "change their answers freely"),
        ({"verdicts": "after_close", "solutions": "when_done"}, "give the verdicts away"),
        ({"verdicts": "on_release", "hints": "after_miss"}, "give the verdicts away"),
        ({"penalty": 101}, "penalty"),
        ({"due_at": "0001-01-01T00:00+14:00"}, "Check the year"),
    ],
)
def test_a_policy_that_contradicts_itself_is_refused(teacher, course, policy, cause):
    reply = teacher.api(f"/courses/{course.pk}/problem-sets", {"title": "T", "items": [], **policy})
    assert (reply.status_code, cause in reply.text) == (422, True)

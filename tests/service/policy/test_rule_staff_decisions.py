"""The manual's rule: staff decisions do not depend on their order."""

import pytest

from tests.service.policy.conftest import mark_all, ok
from tests.service.policy.rules import DUE, LATE, NEXT_WEEK, TEN, WRITTEN, history, override


def test_kept_points_and_overrides_are_points_whatever_the_worth_becomes(sheet, teacher, person, course, student):
    homework, other = sheet(TEN), person("bo", course)
    (asked,), (overridden,) = homework.questions(student), homework.questions(other)
    asked.answer(asked.right)
    override(teacher, overridden, 7)
    for points in 5, 10:
        homework.regrade(may_lower=False, item=homework.items[0], points=points)
        assert (homework.points(student), homework.points(other)) == (10, 7)
    assert "points from 10 to 5" in history(homework, student)


def test_lifting_one_decision_leaves_the_other(sheet, teacher, student):
    homework = sheet()
    (asked,) = homework.questions(student)
    asked.answer(asked.right)
    homework.regrade(may_lower=False, item=homework.items[0], points=4)
    for points, expected in (None, 8), (1, 1), (None, 8), (3, 3):
        override(teacher, asked, points)
        assert homework.points(student) == expected
    ok(teacher.api(f"{asked.path}/lift-kept-points", {"reason": "Why"}))
    assert homework.points(student) == 3
    override(teacher, asked, None)
    assert homework.points(student) == 4


@pytest.mark.parametrize("marks_first", [True, False])
@pytest.mark.parametrize("change", [{"points": 5}, {"corrections": {"risk": {"key": "-7777"}}}])
def test_a_mark_adds_to_kept_points(sheet, teacher, course, student, marks_first, change):
    homework = sheet(WRITTEN)
    (asked,) = homework.questions(student)
    asked.answer(asked.right | {"justification": "Good"})
    if marks_first:
        mark_all(teacher, course, {"Good": 100})
    homework.regrade(may_lower=False, item=homework.items[0], **change)
    mark_all(teacher, course, {"Good": 100})
    assert homework.points(student) == 10


def test_an_override_stands_while_its_question_is_worth_nothing(sheet, teacher, student):
    homework = sheet([{}, {}])
    asked, _ = homework.questions(student)
    asked.answer({"risk": "-1"})
    override(teacher, asked, 3)
    homework.regrade(item=homework.items[0], points=0)
    assert asked.call("retry").status_code == 409
    homework.regrade(item=homework.items[0], points=8)
    assert homework.points(student) == 3


def test_an_override_outlives_a_void(sheet, teacher, student):
    homework = sheet()
    (asked,) = homework.questions(student)
    override(teacher, asked, 3)
    ok(teacher.api(f"/items/{homework.items[0]}/void", {"reason": "Unfair"}))
    assert homework.points(student) == homework.questions(student)[0].score["points"] == 3


def test_a_second_marker_does_not_replace_the_first_unseen(sheet, teacher, person, course, student):
    homework, assistant = sheet(WRITTEN), person("tam", course, "assistant")
    (asked,) = homework.questions(student)
    path = f"/submissions/{asked.answer({'justification': 'Good'})['id']}/marks"
    ok(teacher.api(path, {"part": "justification", "percent": 100}))
    refused = assistant.api(path, {"part": "justification", "percent": 50})
    assert (refused.status_code, "Teacher has marked this answer at 100%" in refused.text) == (409, True)
    assert homework.points(student) == 2
    ok(assistant.api(path, {"part": "justification", "percent": 50, "replaces": 100}))
    assert homework.points(student) == 1


def test_a_dropped_draw_pays_only_those_who_have_begun(sheet, teacher, student):
    homework = sheet([{}] * 3, draw=2)
    ok(teacher.api(f"/items/{homework.work(student)['questions'][0]['item']}/drop", {"reason": "Not taught"}))
    assert homework.points(student) is None
    homework.questions(student)[1].answer({"risk": "-1"})
    assert homework.points(student) == 8


@pytest.mark.parametrize("how", ["answer", "draft"])
def test_a_dropped_draw_pays_a_student_whose_first_answer_an_extension_covers(sheet, teacher, student, clock, how):
    homework = sheet([{}] * 3, draw=2, due_at=DUE)
    _, asked = homework.questions(student)
    ok(teacher.api(f"/items/{homework.work(student)['questions'][0]['item']}/drop", {"reason": "Not taught"}))
    clock.at(LATE)
    getattr(asked, how)({"risk": "-1"})
    assert not homework.points(student)
    assert homework.grant(student, due_at=NEXT_WEEK)["points"] == 8


def test_no_grade_waits_for_a_mark_on_a_dropped_draw(sheet, teacher, student):
    homework = sheet(WRITTEN * 3, draw=2)
    homework.questions(student)[0].answer({"justification": "Good"})
    ok(teacher.api(f"/items/{homework.work(student)['questions'][0]['item']}/drop", {"reason": "Not taught"}))
    assert (homework.points(student), homework.work(student)["pending"]) == (10, False)


def test_a_regrade_does_not_make_one_wrong_answer_two_in_who_is_stuck(sheet, teacher, student):
    homework = sheet(attempts=None, counts="last")
    (asked,) = homework.questions(student)
    for text in "-7001", "-7002":
        asked.answer({"sum-xy": text})
    homework.regrade(item=homework.items[0], corrections={"risk": {"key": "98765"}})
    asked.answer({"sum-xy": "-7001"})
    assert ok(teacher.api(f"{homework.path}/insight"))["stuck"] == []

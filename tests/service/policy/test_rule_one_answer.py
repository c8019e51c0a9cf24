"""The manual's rule: while verdicts are withheld a part has one answer."""

from fractions import Fraction

import pytest

from lossquiz.assessment.grading.models import Verdict
from tests.service.policy.conftest import ok
from tests.service.policy.rules import EXAM, LATE, slip


@pytest.mark.parametrize(
    ("steps", "points"),
    [
        ("answer:right draft:-1", 0),
        ("answer:-1 draft:right", 2),
        ("draft:right draft:(( draft:", 2),
        ("draft:right answer:((", 2),
        ("answer:right draft:-1 draft:((", 0),
        ("answer:right draft:-1 draft:right", 2),
    ],
)
def test_the_last_readable_text_counts(sheet, student, clock, steps, points):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    for step in steps.split():
        how, text = step.split(":")
        getattr(asked, how)({"sum-xy": asked.right["sum-xy"] if text == "right" else text})
    ok(student.api(f"{exam.path}/hand-in", {}))
    clock.work()
    assert exam.points(student) == points


@pytest.mark.parametrize("how", ["answer", "draft"])
@pytest.mark.parametrize("corrects", [False, True])
def test_follow_through_is_judged_on_the_last_texts(sheet, student, clock, how, corrects):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    wrong, follows = slip(asked)
    asked.answer({"slope": follows})
    getattr(asked, how)({"sum-xy": wrong, "sum-xx": asked.right["sum-xx"]})
    if corrects:
        getattr(asked, how)(asked.some(1))
    clock.at(LATE)
    right = [part["right"] for part in asked.score["parts"].values()]
    assert (right, exam.points(student)) == ([corrects, True, not corrects, False], 4)


def test_a_clock_that_steps_back_changes_no_order(sheet, student, clock):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    for moment, answers in ("09:20", {"sum-xy": "-1"}), ("09:10", asked.some(1)):
        clock.at(f"2027-03-01T{moment}Z")
        asked.answer(answers)
    ok(student.api(f"{exam.path}/hand-in", {}))
    clock.at("2027-03-01T09:05Z")
    asked.answer(asked.right)
    assert exam.points(student) == 2


def test_a_part_that_earned_its_credit_is_still_followed_once_the_slip_behind_it_is_corrected(sheet, student):
    (asked,) = sheet().questions(student)
    top, bottom = (int(asked.right[id]) for id in ("sum-xy", "sum-xx"))
    slope = Fraction(-top, 10 * bottom)
    asked.answer({"sum-xy": str(-top), "sum-xx": str(10 * bottom), "slope": str(slope)})
    asked.answer(asked.some(2) | {"slope": str(slope)})
    pairs = list(zip(*(map(int, asked.question["data"][name]) for name in "xy"), strict=True))
    risk = sum((y - slope * x) ** 2 for x, y in pairs) / len(pairs)
    assert asked.answer({"risk": str(risk)})["parts"]["risk"]["verdict"] == "correct"
    assert asked.score["points"] == 8


def test_a_part_that_counts_by_follow_through_stays_right_when_it_is_sent_again(sheet, student):
    (asked,) = sheet().questions(student)
    wrong, follows = slip(asked)
    asked.answer({"sum-xy": wrong, "sum-xx": asked.right["sum-xx"], "slope": follows})
    again = asked.answer(asked.some(2) | {"slope": follows})
    assert (again["parts"]["slope"]["verdict"], asked.score["points"]) == ("correct", 6)


def test_waiting_answers_are_marked_once_each(sheet, student, clock, monkeypatch):
    (asked,) = sheet(attempts=None).questions(student)
    with monkeypatch.context() as stalled:
        stalled.setattr("lossquiz.core.work.dispatch.at_once", lambda *_: None)
        for number in range(12):
            asked.answer({"sum-xy": f"-{number}"})
    assert asked.answer(asked.some(1))["status"] == "graded"
    clock.work()
    assert Verdict.objects.count() == 13


def test_a_blind_answer_that_is_sent_again_and_again_is_followed_through_once(sheet, student):
    (asked,) = sheet(**EXAM).start(student)
    for number in range(10):
        asked.answer({"sum-xy": f"-{number}.5", "slope": "-77"})
    assert sum(len(each.parts) for each in Verdict.objects.all()) < 30

from dataclasses import replace
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from exercises.families import catalogue
from lossquiz.assessment.corrections import remarking, tasks
from lossquiz.assessment.corrections.models import RegradeJob, Remarked
from lossquiz.assessment.grading.models import Adjustment, Verdict
from lossquiz.assessment.problemsets.models import GenerationJob, Key
from lossquiz.assessment.problemsets.sampling import draw
from lossquiz.core.work.jobs import MOST_TRIES
from tests.service.policy.conftest import ok


def records():
    return [model.objects.count() for model in (Key, Verdict, Adjustment)]


def broken_family(patch, fault):
    family = catalogue()["best-slope"]

    def make(draw):
        content = family.make(draw)
        fault(content)
        return content

    patch.setitem(catalogue(), "best-slope", replace(family, make=make))


@pytest.fixture
def miskeyed(sheet, person, course, student):
    """The key to the first part was 7777. Ada gave the true sum, and Bo gave that."""
    other = person("bo", course)
    with pytest.MonkeyPatch.context() as patch:
        broken_family(patch, lambda content: content["parts"][0].update(key="7777"))
        homework = sheet()
        (ada,), (bo,) = homework.questions(student), homework.questions(other)
    ada.answer(ada.some(2))
    bo.answer({"sum-xy": "7777"})
    assert (homework.points(student), homework.points(other)) == (2, 2)
    return homework, other


@pytest.mark.parametrize(("may_lower", "bos_points"), [(True, 0), (False, 2)])
def test_keys_are_made_anew_once_a_family_is_mended(miskeyed, student, may_lower, bos_points):
    homework, other = miskeyed
    before = records()
    preview = homework.preview()
    assert [(each["username"], each["before"], each["after"]) for each in preview["outcomes"]] == [
        ("bo", 2, 0),
        ("ada", 2, 4),
    ]
    assert (preview["status"], records(), homework.points(student)) == ("previewed", before, 2)

    assert homework.regrade(may_lower)["status"] == "applied"
    assert (homework.points(student), homework.points(other)) == (4, bos_points)
    assert records() == [before[0] + 2, before[1] + 2, int(not may_lower)]
    assert "added 2 points" in homework.work(student)["history"][-1]["text"]

    after = records()
    assert homework.regrade(may_lower)["outcomes"] == []
    assert records() == after


def test_applying_marks_only_what_has_changed_since_the_preview(miskeyed, student, clock, monkeypatch):
    homework, other = miskeyed
    id = homework.preview()["id"]
    (asked,) = homework.questions(other)
    asked.answer(asked.some(1))
    again, marked = [], remarking.marked
    monkeypatch.setattr(
        remarking, "marked", lambda question, *rest: again.append(question.pk) or marked(question, *rest)
    )
    ok(homework.teacher.api(f"/regrades/{id}/apply", {"may_lower": True}))
    clock.work()
    assert (again, homework.points(student), homework.points(other)) == ([asked.id], 4, 2)
    assert not Remarked.objects.exists()


def test_a_family_that_changes_after_the_preview_gives_the_keys(miskeyed, student, clock, monkeypatch):
    homework, other = miskeyed
    id = homework.preview()["id"]
    broken_family(monkeypatch, lambda content: content["parts"][0].update(key="7777"))
    ok(homework.teacher.api(f"/regrades/{id}/apply", {"may_lower": True}))
    clock.work()
    assert (homework.points(student), homework.points(other)) == (2, 2)


def test_an_answer_that_arrives_during_a_regrade_is_regraded_too(miskeyed, student, monkeypatch):
    homework, other = miskeyed
    id, remark = homework.preview()["id"], tasks.remark

    def interrupted(*arguments):
        monkeypatch.setattr(tasks, "remark", remark)
        (asked,) = homework.questions(other)
        asked.answer(asked.some(1))
        return remark(*arguments)

    monkeypatch.setattr(tasks, "remark", interrupted)
    ok(homework.teacher.api(f"/regrades/{id}/apply", {"may_lower": True}))
    homework.preview()
    assert homework.points(other) == 2


def test_a_question_that_its_family_no_longer_makes_keeps_its_key(sheet, student, monkeypatch):
    homework = sheet()
    (asked,) = homework.questions(student)
    asked.answer(asked.right)
    broken_family(monkeypatch, lambda content: content["data"]["x"].append("1"))
    assert [(each["after"], each["stale_keys"]) for each in homework.regrade()["outcomes"]] == [(8, 1)]


def test_a_regrade_names_everybody_who_keeps_an_old_key(sheet, student, clock, monkeypatch):
    homework = sheet()
    clock.work()  # their questions are made, and not opened
    broken_family(monkeypatch, lambda content: content["data"]["x"].append("1"))
    assert [each["stale_keys"] for each in homework.regrade()["outcomes"]] == [1]
    assert homework.regrade(item=homework.items[0], corrections={})["outcomes"] == []


def test_a_question_that_is_being_made_during_a_regrade_takes_its_correction(sheet, student, monkeypatch):
    def slow_draw(*place):
        monkeypatch.setattr("lossquiz.assessment.problemsets.issuing.draw", draw)
        key = draw(*place)
        homework.regrade(item=homework.items[0], corrections={"sum-xy": {"key": "7777"}})
        return key

    homework = sheet()
    monkeypatch.setattr("lossquiz.assessment.problemsets.issuing.draw", slow_draw)
    GenerationJob.objects.all().delete()
    (asked,) = homework.questions(student)
    assert asked.answer({"sum-xy": "7777"})["parts"]["sum-xy"]["verdict"] == "correct"


def test_a_tolerance_a_key_and_the_points_can_be_changed(sheet, person, course, student):
    homework = sheet()
    (asked,), item = homework.questions(student), homework.items[0]
    x = [int(value) for value in asked.question["data"]["x"]]
    asked.answer({"sum-xx": str(sum(x) + 1000), "sum-xy": str(Fraction(asked.right["sum-xy"]) + Fraction(3, 10))})
    corrections = {"sum-xy": {"places": 0}, "sum-xx": {"key": "sum(x_i) + 1000"}}
    homework.regrade(item=item, corrections=corrections, points=12)
    assert homework.points(student) == 6

    (newcomer,) = homework.questions(person("bo", course))
    assert newcomer.answer(newcomer.some(2))["parts"]["sum-xx"]["verdict"] == "incorrect"
    assert homework.regrade(item=item)["outcomes"] == []


@pytest.mark.parametrize(
    ("corrections", "cause"),
    [
        ({"nope": {"places": 1}}, "no part"),
        ({"slope": {"key": "q + 1"}}, "cannot be used"),
        ({"slope": {"key": "10^400"}}, "cannot be used"),
        ({"slope": {"places": 99}}, "0 to 10"),
    ],
)
def test_a_bad_correction_names_its_cause(sheet, teacher, corrections, cause):
    homework = sheet()
    body = {"reason": "Why", "item": homework.items[0], "corrections": corrections}
    assert cause in teacher.api(f"{homework.path}/regrades", body).json()["detail"]


def test_a_formula_with_no_value_is_no_key(sheet, teacher):
    homework = sheet([{"family": "risk-parabola"}])
    body = {"reason": "Why", "item": homework.items[0], "corrections": {"formula": {"key": "1/0"}}}
    assert "cannot be used" in teacher.api(f"{homework.path}/regrades", body).json()["detail"]


def test_a_failed_regrade_neither_blocks_nor_undoes_a_later_one(sheet, teacher, student, clock):
    homework = sheet()
    (asked,), item = homework.questions(student), homework.items[0]
    asked.answer(asked.some(1))
    first = f"/regrades/{homework.preview(item=item, corrections={'sum-xy': {'key': '-7777'}})['id']}"
    ok(teacher.api(f"{first}/apply", {"may_lower": True}))
    RegradeJob.objects.update(tries=MOST_TRIES)
    assert homework.regrade(item=item, corrections={})["status"] == "applied"
    assert ok(teacher.api(first))["status"] == "failed"
    ok(teacher.api(f"{first}/apply", {}))
    clock.work()
    assert (ok(teacher.api(first))["status"], homework.points(student)) == ("applied", 2)


def test_a_preview_is_not_applied_after_the_set_has_changed(sheet, teacher):
    homework = sheet()
    id = homework.preview()["id"]
    homework.change(attempts=1)
    assert teacher.api(f"/regrades/{id}/apply", {}).status_code == 409


def test_an_override_stands_through_answers_and_regrades_until_it_is_lifted(sheet, teacher, student):
    homework = sheet()
    (asked,) = homework.questions(student)
    assert teacher.api(f"{asked.path}/override", {"points": 5, "reason": " "}).status_code == 422
    ok(teacher.api(f"{asked.path}/override", {"points": 5, "reason": "Done on <b>paper"}))
    asked.answer(asked.some(1))
    homework.regrade()
    assert (homework.points(student), asked.score["reasons"]) == (5, ["Set to 5 points by the staff: Done on <b>paper"])
    assert "from 0 to 5 points: Done on &lt;b&gt;paper" in student.get(f"{asked.page}review/").text
    ok(teacher.api(f"{asked.path}/override", {"points": None, "reason": "A slip"}))
    assert homework.points(student) == 2


@pytest.mark.parametrize("for_all", [False, True])
def test_voiding_gives_a_new_question_and_its_attempts_back(sheet, teacher, student, for_all):
    homework = sheet(attempts=1)
    (bad,) = homework.questions(student)
    bad.answer(bad.some(1) | {"slope": "-999"})
    ok(teacher.api(f"/items/{homework.items[0]}/void" if for_all else f"{bad.path}/void", {"reason": "Unfair"}))
    (new,) = homework.questions(student)
    assert (homework.points(student), new.question["data"] != bad.question["data"]) == (None, True)
    new.answer(new.right)
    assert homework.points(student) == 8
    assert "-999" in teacher.get(f"{homework.path}/students/{student.user.pk}/").text


def test_a_dropped_question_leaves_the_total_and_can_come_back(sheet, teacher, student):
    homework = sheet([{}, {}])
    for asked in homework.questions(student):
        asked.answer(asked.some(1))
    for dropped, points in (True, (2, 8)), (False, (4, 16)):
        ok(teacher.api(f"/items/{homework.items[0]}/drop", {"reason": "Not taught", "dropped": dropped}))
        assert (homework.points(student), ok(student.api(homework.path))["points"]) == points


def test_where_questions_are_drawn_a_dropped_one_earns_full_marks(sheet, teacher, student):
    homework = sheet([{}] * 3, draw=2)
    item = homework.work(student)["questions"][0]["item"]
    homework.questions(student)[1].answer({"risk": "-1"})
    for dropped, points in (True, 8), (False, 0):
        ok(teacher.api(f"/items/{item}/drop", {"reason": "Not taught", "dropped": dropped}))
        assert (homework.points(student), ok(student.api(homework.path))["points"]) == (points, 16)


def test_a_student_asks_for_a_review_and_reads_the_reply(sheet, teacher, course, student):
    (asked,) = sheet().questions(student)
    id = ok(asked.call("reviews", {"message": "Mine is <i>right"}))["id"]
    assert asked.call("reviews", {"message": "Again"}).status_code == 409
    assert "Mine is &lt;i&gt;right" in teacher.get(f"/courses/{course.pk}/marking/").text
    teacher.post(f"/reviews/{id}/reply/", {"reply": "The sign is wrong"})
    assert ok(teacher.api(f"/courses/{course.pk}/reviews"))["count"] == 0
    assert "The sign is wrong" in student.get(f"{asked.page}review/").text


def test_a_written_part_is_marked_from_the_queue_with_a_reusable_comment(sheet, person, teacher, course, student):
    homework, other = sheet([{"justification": "Why that slope?", "points": 10}], attempts=1), person("bo", course)
    queue = f"/courses/{course.pk}/marking"
    for each in student, other:
        (asked,) = homework.questions(each)
        asked.answer({"justification": "A first try"})
        for _ in range(2):
            asked.answer(asked.right | {"justification": "It is <flat>\nthere"})
        assert (homework.points(each), homework.work(each)["pending"], asked.score["solution"]) == (8, True, None)
    first, second = ok(teacher.api(queue))["items"]
    assert first["text"] == "It is <flat>\nthere"
    mark = {"part": "justification", "percent": 50, "comment": "Say why it is lowest", "keep": True}
    ok(teacher.api(f"/submissions/{first['submission']}/marks", mark))
    (comment,) = ok(teacher.api(f"/courses/{course.pk}/comments"))["items"]
    teacher.post(f"/submissions/{second['submission']}/mark/", {"part": "justification", "reuse": comment["id"]})
    homework.regrade()
    assert ok(teacher.api(queue))["count"] == 0
    assert [(homework.points(each), homework.work(each)["pending"]) for each in (student, other)] == [(9, False)] * 2
    assert "Say why it is lowest" in other.get(asked.page).text


def test_the_staffs_pages_take_no_more_queries_for_a_larger_class(sheet, person, teacher, course):
    homework = sheet([{"justification": "Why?"}])

    def queries(names):
        for name in names:
            (asked,) = homework.questions(person(name, course))
            asked.answer({"justification": "Because", "slope": "1"})
            asked.call("reviews", {"message": "Look"})
        id = homework.preview(item=homework.items[0], points=9)["id"]
        with CaptureQueriesContext(connection) as captured:
            for path in f"{homework.path}/students/", f"/courses/{course.pk}/marking/", f"/regrades/{id}/":
                assert teacher.get(path).status_code == 200
        return len(captured)

    assert queries("a") == queries("bcdefg")

"""Rules that are each right alone, and must stay so together."""

import pytest

from lossquiz.assessment.grading import submitting
from lossquiz.assessment.grading.access import own_question
from lossquiz.core.refusal import Refusal
from tests.service.policy.conftest import mark_all, ok, set_factor

DUE, LATE, NEXT_WEEK = "2027-03-02T12:00Z", "2027-03-03T12:00Z", "2027-03-09T12:00Z"
EXAM = {"kind": "exam", "minutes": 20, "due_at": "2027-03-01T10:00Z"}
WRITTEN = [{"justification": "Why?", "points": 10}]


def test_a_late_written_answer_does_not_keep_the_one_in_time_from_its_mark(sheet, teacher, course, student, clock):
    homework = sheet(WRITTEN, due_at=DUE, late_window=3)
    (asked,) = homework.questions(student)
    for text in "Replaced", "Good":
        asked.answer({"justification": text})
    clock.at(LATE)
    for text in "Replaced too", "Good.":
        asked.answer({"justification": text})
    mark_all(teacher, course, {"Good": 100, "Good.": 100})
    assert (homework.points(student), homework.work(student)["pending"]) == (2, False)


@pytest.mark.parametrize(("policy", "points"), [({"due_at": DUE}, 2), (EXAM, 0)])
def test_only_a_blind_draft_replaces_a_written_answer(sheet, teacher, course, student, clock, policy, points):
    work = sheet(WRITTEN, **policy)
    (asked,) = work.start(student) if "kind" in policy else work.questions(student)
    asked.answer({"justification": "Good"})
    asked.draft({"justification": "On second thou"})
    clock.at(LATE)
    mark_all(teacher, course, {"Good": 100, "On second thou": 0})
    assert work.points(student) == points


def test_where_the_last_answer_counts_a_second_tab_cannot_undo_a_solved_question(sheet, student):
    (asked,) = sheet(counts="last").questions(student)
    key = {"Idempotency-Key": "k"}
    first = ok(asked.call("submissions", {"answers": asked.right}, **key))
    assert asked.score["solution"]
    assert asked.call("submissions", {"answers": {"risk": "-1"}}).status_code == 409
    assert ok(asked.call("submissions", {"answers": asked.right}, **key)) == first
    assert asked.score["points"] == 8


def test_an_extension_gives_way_to_a_later_date_for_the_class(sheet, teacher, student, clock):
    homework = sheet(due_at=DUE)
    homework.grant(student, due_at=LATE)
    homework.change(due_at=NEXT_WEEK)
    clock.at("2027-03-08T12:00Z")
    (asked,) = homework.questions(student)
    asked.answer(asked.right)
    assert homework.grant(student, extra_attempts=1)["points"] == 8
    earlier = homework.grant(student, due_at=DUE)  # which is meant, and takes nothing back
    assert (earlier["closes_at"] < NEXT_WEEK, earlier["points"]) == (True, 8)


@pytest.mark.parametrize("is_set_first", [True, False])
def test_a_lower_time_factor_leaves_the_exams_that_were_sat(sheet, teacher, student, clock, is_set_first):
    exam = sheet(**EXAM)
    set_factor(teacher, student, 1.5 if is_set_first else 5)
    (asked,) = exam.start(student)
    set_factor(teacher, student, 1.5)
    assert exam.own(student)["closes_at"][11:16] == "09:30"
    clock.at("2027-03-01T09:25Z")
    asked.answer(asked.right)
    clock.at(NEXT_WEEK)
    set_factor(teacher, student, 1)
    assert (exam.points(student), exam.own(student)["closes_at"][11:16]) == (8, "09:30")


def test_a_clock_is_not_restarted_in_a_window_that_has_closed(sheet, teacher, student, clock):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    asked.answer(asked.some(1))
    clock.at(LATE)
    assert teacher.api(f"{exam.path}/students/ada", {"restart": True}, method="PATCH").status_code == 409
    assert asked.score["points"] == 2
    exam.grant(student, restart=True, due_at=NEXT_WEEK)
    exam.start(student)
    asked.answer(asked.right)
    assert exam.points(student) == 8


def test_no_question_is_voided_once_its_replacement_could_not_earn_full_marks(sheet, teacher, student, clock):
    homework = sheet(due_at=DUE, late_window=3)
    (asked,) = homework.questions(student)
    asked.answer(asked.right)
    clock.at(LATE)
    for path in asked.path, f"/items/{homework.items[0]}":
        assert teacher.api(f"{path}/void", {"reason": "Unfair"}).status_code == 409
    assert homework.points(student) == 8


def test_voiding_during_an_exam_spares_those_who_have_handed_in(sheet, person, teacher, course, student):
    exam, other = sheet(**EXAM), person("bo", course)
    for each in student, other:
        (asked,) = exam.start(each)
        asked.answer(asked.right)
    ok(student.api(f"{exam.path}/hand-in", {}))
    page = teacher.post(
        f"/items/{exam.items[0]}/withdraw/", {"action": "void", "reason": "Unfair", "confirmed": "yes"}, follow=True
    )
    assert (exam.points(student), exam.points(other)) == (8, None)
    assert "Time had ended for 1 student" in page.text


def test_a_voided_question_does_not_show_the_solution_to_its_replacement(sheet, teacher, student):
    (asked,) = sheet().questions(student)
    ok(teacher.api(f"{asked.path}/void", {"reason": "Unfair"}))
    assert asked.call("give-up").status_code == 409


def test_new_numbers_are_no_way_round_an_override(sheet, teacher, student):
    (asked,) = sheet(versions=2).questions(student)
    asked.answer(asked.right)
    ok(teacher.api(f"{asked.path}/override", {"points": 0, "reason": "Copied"}))
    assert asked.call("retry").status_code == 409


def test_an_answer_that_crosses_with_a_retry_is_refused(sheet, student):
    homework = sheet(versions=2)
    (asked,) = homework.questions(student)
    asked.answer(asked.some(1))
    as_loaded = own_question(student.user, asked.id)
    ok(asked.call("retry"))
    with pytest.raises(Refusal, match="not saved"):
        submitting.submit(as_loaded, asked.some(3))
    assert homework.points(student) == homework.questions(student)[0].score["points"] == 2


@pytest.mark.parametrize(("count", "draw"), [(2, None), (3, 2)])
def test_dropping_and_removing_cannot_leave_too_few_questions(sheet, teacher, count, draw):
    homework = sheet([{}] * count, draw=draw)
    ok(teacher.api(f"/items/{homework.items[0]}/drop", {"reason": "Not taught"}))
    assert teacher.api(f"{homework.path}/items/{homework.items[1]}", {}, method="DELETE").status_code == 422


def test_a_question_is_not_removed_from_under_a_draft(sheet, teacher, student):
    homework = sheet([{}, {}])
    asked, _ = homework.questions(student)
    asked.draft(asked.right)
    assert teacher.api(f"{homework.path}/items/{homework.items[0]}", {}, method="DELETE").status_code == 409


def test_the_count_of_answered_parts_tells_nothing_after_extra_time(sheet, person, course, student, clock):
    exam, other = sheet(**EXAM), person("bo", course)
    (right,), (wrong,) = exam.start(student), exam.start(other)
    clock.at("2027-03-01T09:21Z")
    for each in student, other:
        exam.grant(each, extra_minutes=10)
    right.answer(right.some(1))
    wrong.answer({"sum-xy": "-999"})
    assert all("1 of 4 parts answered" in each.get(f"{exam.path}/").text for each in (student, other))


def test_a_question_that_is_brought_back_keeps_what_a_regrade_promised(sheet, teacher, student):
    homework = sheet([{}, {}])
    (asked, _), item = homework.questions(student), homework.items[0]
    asked.answer(asked.some(1))
    ok(teacher.api(f"/items/{item}/drop", {"reason": "While we look"}))
    homework.regrade(may_lower=False, item=item, corrections={"sum-xy": {"key": "-7777"}})
    ok(teacher.api(f"/items/{item}/drop", {"reason": "Mended", "dropped": False}))
    assert homework.points(student) == 2


def test_a_time_factor_lengthens_an_exam_that_opens_on_publishing(sheet, teacher, student):
    exam = sheet(kind="exam", due_at="2027-03-01T09:20:30Z")
    set_factor(teacher, student, 1.5)
    assert exam.own(student)["closes_at"][11:16] == "09:30"


def test_removing_a_question_is_on_record(sheet, teacher, student):
    homework = sheet([{}, {}])
    ok(teacher.api(f"{homework.path}/items/{homework.items[1]}", {}, method="DELETE"))
    assert homework.work(student)["history"][-1]["text"].startswith("Removed question 2")

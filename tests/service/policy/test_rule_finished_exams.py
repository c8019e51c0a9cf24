"""The manual's rule: a finished exam is left alone unless the instructor asks."""

import pytest

from tests.service.policy.conftest import ok
from tests.service.policy.rules import EXAM, LATE, NEXT_WEEK


def test_new_time_for_the_class_reaches_a_finished_exam_only_when_asked(sheet, person, course, student, clock):
    exam, handed_in = sheet(**EXAM), person("bo", course)
    exam.start(student), exam.start(handed_in)
    ok(handed_in.api(f"{exam.path}/hand-in", {}))
    clock.at("2027-03-01T09:55Z")
    for change, ends in ({"minutes": 90}, "09:50"), ({"reopen": True}, "10:30"):
        exam.change(**change)
        assert [exam.own(each)["closes_at"][11:16] for each in (student, handed_in)] == [ends, "09:00"]


@pytest.mark.parametrize("hands_in", [True, False])
def test_a_due_date_that_would_give_no_time_is_refused(sheet, teacher, student, clock, hands_in):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    if hands_in:
        ok(student.api(f"{exam.path}/hand-in", {}))
    clock.at(LATE)
    refused = teacher.api(f"{exam.path}/students/ada", {"due_at": NEXT_WEEK}, method="PATCH")
    assert (refused.status_code, "again" in refused.text, asked.score["points"]) == (409, True, 0)


def test_results_stop_waiting_for_an_extension_that_is_handed_in(sheet, person, course, student, clock):
    exam, extended = sheet(**EXAM), person("bo", course)
    exam.grant(extended, due_at=NEXT_WEEK)
    (asked,) = exam.start(student)
    clock.at(LATE)
    exam.start(extended)
    assert asked.score["points"] is None
    ok(extended.api(f"{exam.path}/hand-in", {}))
    assert asked.score["points"] == 0

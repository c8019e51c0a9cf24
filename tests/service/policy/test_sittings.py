"""Dates for a section, a named group or one student."""

import csv

import pytest

from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.notices.calendar import calendar_of
from lossquiz.notices.finding import notices_of
from tests.service.policy.conftest import ok


def at(hour, day=2):
    return f"2027-03-{day:02}T{hour:02}:00:00Z"


def window(start, end, day=2):
    return {"opens_at": at(start, day), "due_at": at(end, day)}


EXAM = {"kind": "exam", "minutes": 30, **window(12, 13)}
MORNING = {"name": "Morning", "sections": ["a"], **window(9, 10)}
EVENING = {"name": "Evening", "sections": ["B"], **window(18, 19)}


def move(teacher, student, section):
    path = f"/courses/{student.member.course_id}/members/{student.member.pk}"
    ok(teacher.api(path, {"section": section}, method="PATCH"))


def arrange(sheet, *sittings, query="", **more):
    return sheet.teacher.api(f"{sheet.path}/sittings{query}", {"sittings": sittings, **more}, method="PUT")


def starts(sheet, student):
    return student.api(f"{sheet.path}/start", {}).status_code


@pytest.fixture
def bob(person, teacher, course, student):
    """In section B, and Ada is in A."""
    bob = person("bob", course)
    move(teacher, student, "A")
    move(teacher, bob, "B")
    return bob


def test_each_sits_in_their_own_window_and_results_wait_for_the_last(sheet, clock, student, bob, person, course):
    exam, cy = sheet(**EXAM), person("cy", course)
    ok(arrange(exam, MORNING, EVENING))
    clock.at(at(9))
    assert (starts(exam, bob), starts(exam, cy)) == (403, 403)
    (asked,) = exam.start(student)
    asked.answer(asked.right)
    clock.at(at(12))
    assert (starts(exam, bob), starts(exam, cy)) == (403, 200)
    clock.at(at(18))
    assert (starts(exam, bob), asked.score["points"], asked.score["solution"]) == (200, None, None)
    clock.at(at(20))
    assert (asked.score["points"], bool(asked.score["solution"])) == (8, True)


@pytest.mark.parametrize("dates", [{}, window(12, 13)])
def test_a_students_own_window_may_be_earlier_or_later(sheet, clock, student, bob, dates):
    exam = sheet(kind="exam", minutes=30, **dates)
    assert exam.grant(student, **window(9, 10))["opens_at"] == at(9)
    exam.grant(bob, **window(9, 10, day=5))
    clock.at(at(9))
    (asked,) = exam.start(student)
    clock.at(at(12))
    assert (starts(exam, bob), bob.get(f"{exam.path}/").status_code) == (403, 403)
    clock.at(at(9, day=5))
    assert (asked.score["points"], starts(exam, bob)) == (None, 200)
    ok(bob.api(f"{exam.path}/hand-in", {}))
    clock.at("2027-03-05T09:01Z")
    assert asked.score["points"] == 0


def test_an_earlier_due_date_holds_and_whoever_missed_it_can_rejoin_the_class(sheet, clock, student):
    exam = sheet(kind="exam", minutes=30, due_at=at(13))
    exam.grant(student, due_at=at(10))
    clock.at(at(11))
    assert starts(exam, student) == 409
    exam.grant(student, due_at=None)
    assert starts(exam, student) == 200


def test_an_excused_student_cannot_read_the_exam(sheet, clock, student, bob):
    exam = sheet(kind="exam", minutes=30)
    (asked,) = exam.start(student)
    for each in student, bob:
        exam.grant(each, excused=True)
        assert (starts(exam, each), each.api(f"{exam.path}/questions").status_code) == (403, 403)
        assert "You are excused" in each.get(f"{exam.path}/").text
    assert (student.api(asked.path).status_code, student.get(asked.page).status_code) == (403, 403)


def test_a_set_for_some_sections_is_no_part_of_the_others_totals(sheet, clock, teacher, course, student, bob):
    common, extra = sheet(title="Common", due_at=at(9)), sheet(title="Extra", due_at=at(9))
    ok(arrange(extra, {"name": "A", "sections": ["A"]}, only_sittings=True))
    for each in student, bob:
        (asked,) = common.questions(each)
        asked.answer(asked.right)
    assert [bob.api(extra.path + more).status_code for more in ("", "/questions")] == [404, 404]
    assert bob.api(f"/courses/{course.pk}/problem-sets").json()["count"] == 1
    assert "Extra" not in bob.get("/").text + bob.get(f"/courses/{course.pk}/").text + calendar_of(bob.user).decode()
    clock.at(at(10))
    rows = csv.DictReader(teacher.api(f"/courses/{course.pk}/gradebook.csv").text.splitlines())
    assert [(row["Extra"], row["total %"]) for row in rows] == [("0", "50"), ("EX", "100")]
    assert "Not given" in teacher.get(f"/courses/{course.pk}/gradebook/").text


def test_begun_work_keeps_counting_whatever_becomes_of_the_sections(sheet, teacher, student, bob):
    homework, only_a = sheet(), {"name": "A", "sections": ["A"]}
    ok(arrange(homework, only_a, only_sittings=True))
    (asked,) = homework.questions(student)
    asked.answer(asked.right)
    assert "Ada has begun" in arrange(homework, only_a | {"sections": ["B"]}, only_sittings=True).text
    move(teacher, student, "B")
    assert homework.own(student)["points"] == 8


def test_a_new_section_brings_its_sitting_but_never_a_second_one(sheet, clock, teacher, course, student, bob):
    exam = sheet(kind="exam", **window(12, 13))
    ok(arrange(exam, MORNING | {"sections": ["A", "C"]}, EVENING))
    move(teacher, bob, "C")
    clock.at(at(9))
    exam.start(student)
    clock.at(at(11))
    exam.change(penalty=0, due_at=at(14))
    for each in student, bob:
        move(teacher, each, "B")
    assert [exam.own(each)["closes_at"] for each in (student, bob)] == [at(10), at(19)]


def test_only_those_whose_dates_moved_are_told_and_each_of_their_own(sheet, student, bob):
    homework = sheet(due_at=at(9, day=20))
    ok(arrange(homework, {"name": "Lab", "students": ["Ada"], **window(9, 10, day=25)}))
    assert [each.text for each in notices_of(student.user)] == [
        "The dates of “Sheet” have changed. It opens Thu 25 Mar 2027, 10:00 CET and is due Thu 25 Mar 2027, 11:00 CET."
    ]
    assert notices_of(bob.user) == []
    told = notices_of(student.user)
    homework.change(due_at=at(9, day=21))
    assert (notices_of(student.user), len(notices_of(bob.user))) == (told, 1)
    assert b"DTSTART:20270325T100000Z" in calendar_of(student.user)
    assert "Opens Thu 25 Mar" in student.get(f"/courses/{student.member.course_id}/").text
    assert student.api(homework.path).json()["due_at"] == at(10, day=25)


def test_late_days_copies_and_merges_follow_the_sitting(sheet, clock, teacher, course, student, bob):
    ok(teacher.api(f"/courses/{course.pk}", {"late_days": 2}, method="PATCH"))
    homework = sheet(due_at=at(12))
    ok(arrange(homework, MORNING | {"opens_at": None}, {"name": "Lab", "students": ["bob"], "due_at": at(9, day=9)}))
    assert ok(student.api(f"{homework.path}/late-days/1", {}))["due_at"] == at(10, day=3)
    ok(teacher.api(f"/courses/{course.pk}/members/{student.member.pk}/merge/{bob.member.pk}", {}))
    assert homework.own(student)["due_at"] == at(9, day=10)
    ok(teacher.api(f"/courses/{course.pk}/copy", {"title": "Again", "days": 7}))
    copied = ok(teacher.api(f"/problem-sets/{ProblemSet.objects.last().pk}/sittings"))["sittings"]
    assert [(each["sections"], each["students"], each["due_at"]) for each in copied] == [
        (["A"], [], at(10, day=9)),
        ([], [], at(9, day=16)),
    ]


def test_a_change_of_sittings_is_previewed_and_a_wrong_one_names_its_fault(sheet, clock, student, bob):
    exam = sheet(**EXAM)
    ok(arrange(exam, MORNING))
    clock.at("2027-03-02T09:45Z")
    exam.start(student)
    (effect,) = arrange(exam, MORNING | {"due_at": at(11)}, query="?preview=true").json()["effects"]
    assert [(each["username"], each["ends_after"][11:16]) for each in effect["students"]] == [("ada", "10:15")]
    assert exam.own(student)["closes_at"] == at(10)
    for sittings, fault in [
        ([MORNING, MORNING], "Two sittings"),
        ([MORNING, EVENING | {"sections": ["A"]}], "only one sitting"),
        ([MORNING | {"students": ["zed"]}], "zed"),
        ([EVENING | {"due_at": None}], "before it opens"),
    ]:
        assert fault in arrange(exam, *sittings).json()["detail"]

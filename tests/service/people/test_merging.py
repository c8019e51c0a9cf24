from datetime import timedelta
from decimal import Decimal

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.problemsets.models import Assignment, Event, Question
from lossquiz.assessment.problemsets.sampling import key_again
from lossquiz.courses.models import LISTED, Membership
from lossquiz.rosters.merging import coursework
from lossquiz.rosters.merging.rows import RULES, Rule
from lossquiz.study.models import Answer
from tests.service.people.rosters import ZOE, take
from tests.service.policy import conftest as policy

clock, sheet, ok = policy.clock, policy.sheet, policy.ok
DUE, LATER = "2027-03-02T09:00:00Z", "2027-03-05T09:00:00Z"
EXAM = {"kind": "exam", "minutes": 30, "due_at": DUE, "verdicts": "after_close", "solutions": "after_close"}


@pytest.fixture
def twin(person, course):
    """Ada's second account."""
    return person("lovelace", course, name="Augusta King", email="augusta@example.edu")


@pytest.fixture
def merge(teacher, course):
    def call(kept, other, counts=None, method="POST"):
        path = f"/courses/{course.pk}/members/{kept.member.pk}/merge/{other.member.pk}"
        body = {"counts": {each.id: who.member.pk for each, who in (counts or {}).items()}}
        return teacher.api(path, body if method == "POST" else None)

    return call


def traces(*words):
    """The tables in which any of the words is stored, read past the ORM."""
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        held = {table: str(cursor.execute(f'SELECT * FROM "{table}"').fetchall()) for table in tables}
    return {table for table, text in held.items() if any(word in text for word in words)}


def test_every_key_to_a_person_says_how_it_merges():
    fields = [field for model in apps.get_models(include_auto_created=True) for field in model._meta.concrete_fields]
    keys = {str(field): field for field in fields if field.related_model in (User, Membership, Assignment)}
    assert set(keys) == set(RULES), "Give each a rule in lossquiz/rosters/merging/rows.py."
    assert all(RULES[name] is not Rule.MOVES for name, key in keys.items() if key.related_model is Assignment)


def test_every_field_of_a_place_and_of_an_assignment_says_how_it_merges():
    def names(model):
        return {field.name for field in model._meta.concrete_fields if not (field.is_relation or field.primary_key)}

    of_the_sitting = "time_factor", "started_at", "handed_in_at", "ended_at", "has_opened", "has_begun"
    of_the_room = "section", "wrong_codes", "code_waits_until", "devices", "switched_at"
    assert names(Assignment) == {*coursework.GRANTED, *coursework.DATES, "group", *of_the_sitting, *of_the_room}
    assert names(Membership) == {*LISTED, "time_factor", "dropped_at", "role", "is_test"}


def test_work_moves_with_its_seeds_and_a_regrade_leaves_it_right(sheet, merge, student, twin):
    homework = sheet([{}, {}, {}], draw=2)
    homework.questions(student)
    first, second = homework.questions(twin)
    first.answer(first.right)
    second.draft({"slope": "17"})
    ok(merge(student, twin))
    assert [each.id for each in homework.questions(student)] == [first.id, second.id]
    assert "17" in student.get(second.page).text
    assert all(key_again(each, each.keys.get(), None)[1] for each in Question.objects.all())
    homework.regrade()
    assert homework.points(student) == 8
    assert not User.objects.filter(username="lovelace").exists()


@pytest.mark.parametrize("worker", ["kept", "other"])
def test_the_more_generous_exception_holds_whichever_account_has_the_work(sheet, merge, clock, student, twin, worker):
    homework, excused = sheet(due_at=DUE, attempts=1), sheet(due_at=DUE)
    who, idle = (student, twin) if worker == "kept" else (twin, student)
    homework.grant(idle, due_at=LATER, late_days=1, reason="In hospital")
    homework.grant(who, extra_attempts=2)
    excused.grant(idle, excused=True)
    Membership.objects.filter(pk=idle.member.pk).update(time_factor=Decimal("1.5"), student_number="007")
    (question,) = homework.questions(who)
    question.answer(question.some(1))
    ok(merge(student, twin))
    merged = Assignment.objects.get(problem_set=homework.id)
    assert (merged.due_at.day, merged.late_days, merged.extra_attempts) == (5, 1, 2)
    assert (merged.member.time_factor, merged.member.student_number) == (Decimal("1.5"), "007")
    assert Assignment.objects.get(problem_set=excused.id).excused
    assert merged.problem_set.events.filter(student=student.user, text__contains="In hospital").exists()
    clock.at("2027-03-06T08:00Z")
    (question,) = homework.questions(student)
    question.answer(question.right)
    assert homework.points(student) == 8


@pytest.mark.parametrize(("chosen", "points"), [("kept", 2), ("other", 6)])
def test_where_both_have_work_staff_choose_and_no_answer_is_lost(
    sheet, merge, clock, teacher, student, twin, chosen, points
):
    homework, asked = sheet(due_at=DUE), {}
    for who, count, draft in (student, 1, "1111"), (twin, 3, "2222"):
        (asked[who],) = homework.questions(who)
        asked[who].answer(asked[who].some(count))
        asked[who].draft({list(asked[who].right)[-1]: draft})
    sent = set(Submission.objects.values_list("pk", flat=True))
    (line,) = ok(merge(student, twin, method="GET"))["problem_sets"]
    assert (line["needs_choice"], line[chosen]["after"]["points"]) == (True, points)
    assert "must say whose counts" in merge(student, twin).json()["detail"]
    counts, aside = (student, twin) if chosen == "kept" else (twin, student)
    ok(merge(student, twin, {homework: counts}))
    homework.regrade()
    assert homework.points(student) == points
    assert [each.id for each in homework.questions(student)] == [asked[counts].id]
    assert student.api(f"{asked[aside].path}/submissions", {"answers": asked[aside].right}).status_code == 409
    clock.at(LATER)
    assert sent < set(Submission.objects.filter(question__student=student.user).values_list("pk", flat=True))
    page = teacher.get(f"/problem-sets/{homework.id}/students/{student.user.pk}/").text
    assert all(text in page for text in ("set aside", "1111", "2222"))
    assert homework.points(student) == points


def test_new_numbers_from_a_page_that_was_set_aside_lead_to_the_question_that_counts(sheet, merge, student, twin):
    homework = sheet()
    (counted,), (other,) = homework.questions(student), homework.questions(twin)
    for each in counted, other:
        each.answer({"slope": "1000"})
    ok(merge(student, twin, {homework: student}))
    assert ok(student.api(f"{other.path}/retry", {}))["id"] == counted.id
    assert Question.objects.count() == 2


def test_a_second_sitting_is_shown_and_the_first_is_suggested(sheet, merge, clock, teacher, course, student, twin):
    exam = sheet(**EXAM)
    exam.start(twin)
    clock.at("2027-03-01T11:00Z")
    (question,) = exam.start(student)
    question.answer(question.right)
    assert merge(student, twin).status_code == 409
    address = f"/courses/{course.pk}/people/{student.member.pk}/merge/{twin.member.pk}/"
    page = teacher.get(address).text
    assert "twice" in page
    assert f'value="{twin.member.pk}" checked' in page
    teacher.post(address, {f"counts-{exam.id}": twin.member.pk})
    assert not exam.points(student)
    assert "That of lovelace counts" in teacher.get(f"/problem-sets/{exam.id}/students/{student.user.pk}/").text
    assert "correct" not in student.api("/me/data").text.lower()  # the class's verdicts are still withheld
    assert question.score["points"] is None


def test_a_finished_exam_is_not_opened_again_by_the_other_accounts_time(sheet, merge, clock, student, twin):
    exam = sheet(**EXAM)
    exam.grant(student, extra_minutes=600)
    (question,) = exam.start(twin)
    question.answer(question.some(1))
    clock.at("2027-03-01T09:40Z")
    question.call("submissions", {"answers": question.right})
    ok(merge(student, twin))
    student.api(f"{exam.path}/start", {})
    student.api(f"{question.path}/submissions", {"answers": question.right})
    assert exam.points(student) == 2


@pytest.mark.parametrize("sitter", ["kept", "other"])
def test_a_time_factor_lengthens_a_running_exam_and_leaves_a_finished_one(
    sheet, merge, clock, teacher, course, student, twin, sitter
):
    who, idle = (student, twin) if sitter == "kept" else (twin, student)
    ok(teacher.api(f"/courses/{course.pk}/members/{idle.member.pk}", {"time_factor": 2}, "PATCH"))
    finished, running = sheet(**EXAM), sheet(**EXAM)
    exams = {finished: finished.start(who)}
    clock.at("2027-03-01T09:20Z")
    exams[running] = running.start(who)
    clock.at("2027-03-01T09:40Z")
    ok(merge(student, twin))
    clock.at("2027-03-01T09:55Z")
    for (question,) in exams.values():
        student.api(f"{question.path}/submissions", {"answers": question.right})
    assert [exam.points(student) or 0 for exam in exams] == [0, 8]
    said = [Event.objects.filter(problem_set=exam.id).latest("pk").text for exam in exams]
    assert ["time factor from 1 to 2" in each for each in said] == [False, True]


@pytest.mark.parametrize("more", ["due_at", "time_factor"])
def test_an_exam_that_either_account_could_still_start_can_be_started(
    sheet, merge, clock, teacher, course, student, twin, more
):
    exam = sheet(**EXAM)
    clock.work()
    if more == "due_at":
        exam.grant(twin, due_at=LATER)
    else:
        ok(teacher.api(f"/courses/{course.pk}/members/{twin.member.pk}", {"time_factor": 2}, "PATCH"))
    clock.at("2027-03-02T09:10Z")
    ok(merge(student, twin))
    (question,) = exam.start(student)
    question.answer(question.right)
    assert exam.points(student) == 8


def test_questions_that_were_opened_stand_over_those_that_nobody_saw(sheet, merge, clock, student, twin):
    homework = sheet()
    clock.work()
    (seen,) = homework.questions(twin)
    ok(merge(student, twin))
    assert [each.id for each in homework.questions(student)] == [seen.id]


def test_an_override_and_a_review_stay_with_their_work(sheet, merge, teacher, student, twin):
    homework = sheet()
    (question,) = homework.questions(twin)
    question.answer({"slope": "123"})
    ok(teacher.api(f"{question.path}/override", {"points": 7, "reason": "Done on paper"}))
    twin.post(f"{question.page}review/", {"message": "Please look again"})
    ok(merge(student, twin))
    assert homework.points(student) == 7
    assert all(text in student.get(f"{question.page}review/").text for text in ("Done on paper", "Please look again"))


def test_a_preview_changes_nothing(sheet, merge, student, twin):
    (question,) = sheet().questions(twin)
    question.answer(question.right)
    before = {model: list(model._base_manager.values()) for model in apps.get_models() if model is not User}
    (line,) = ok(merge(student, twin, method="GET"))["problem_sets"]
    assert [line["kept"][when]["points"] for when in ("before", "after")] == [None, 8]
    assert before == {model: list(model._base_manager.values()) for model in before}


def test_private_study_goes_along_only_when_the_account_is_closed(merge, person, course, rival, student, twin):
    elsewhere = person("elsewhere", course)
    rival.course.memberships.create(user=elsewhere.user, role="student")
    for who, questions in (student, "a"), (twin, "ab"), (elsewhere, "c"):
        for question in questions:
            Answer.objects.create(user=who.user, lesson="mean", question=question, text=who.user.username, solved=True)
    ok(merge(student, twin))
    ok(merge(student, elsewhere))
    found = set(Answer.objects.values_list("user__username", "question", "text"))
    assert found == {("ada", "a", "ada"), ("ada", "b", "lovelace"), ("elsewhere", "c", "elsewhere")}
    assert [each["title"] for each in ok(elsewhere.api("/courses"))["items"]] == ["Other"]


def test_a_merge_promotes_nobody_and_leaves_an_instructor(merge, person, teacher, course, student):
    teacher.member, assistant = course.memberships.get(user=teacher.user), person("helper", course, "assistant")
    assert ok(merge(student, assistant))["role"] == "student"
    assert "needs an instructor" in merge(student, teacher).json()["detail"]
    assert "two different" in merge(student, student).json()["detail"]


def test_somebody_is_dropped_only_if_both_accounts_were(merge, student, twin):
    Membership.objects.filter(pk=student.member.pk).update(dropped_at=timezone.now() - timedelta(days=1))
    assert not ok(merge(student, twin))["dropped"]


def test_an_invitation_brings_its_exceptions_and_erasure_then_leaves_nothing(sheet, upload, teacher, course, student):
    upload("Name," + ZOE.replace("\n", "\nZoe Nunez,"))
    homework, invitation = sheet(due_at=DUE), teacher.api(f"/courses/{course.pk}/invitations").json()["items"][0]
    exceptions = {"due_at": LATER, "excused": True, "reason": "Bereavement"}
    ok(teacher.api(f"{homework.path}/students/znunez", exceptions, method="PATCH"))
    (question,) = homework.questions(student)
    question.answer(question.some(1))
    take(invitation["link"], student)
    merged = Assignment.objects.get()
    assert (merged.member, merged.excused, merged.due_at.day) == (student.member, True, 5)
    words = "Nunez", "znunez", "zoe@", "00731", "Bereavement"
    assert traces(*words) == {"courses_membership", "problemsets_event"}
    ok(teacher.api(f"/courses/{course.pk}/members/{student.member.pk}/data?confirm=ada", method="DELETE"))
    assert traces(*words) == set()


def test_erasing_an_account_leaves_nothing_of_the_one_merged_into_it(sheet, merge, person, student, twin):
    homework = sheet()
    for who in student, twin:
        homework.questions(who)[0].answer({"slope": "123456789"})
    ok(merge(student, twin, {homework: student}))
    ok(person("root", is_admin=True).api(f"/accounts/{student.user.pk}/data?confirm=ada", method="DELETE"))
    assert traces("lovelace", "Augusta", "augusta@", "123456789", "'ada'") == set()

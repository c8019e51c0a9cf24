from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import SET_NULL
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.core.personal_data import declared_by
from lossquiz.core.work.jobs import Job
from lossquiz.courses.services import create_course
from lossquiz.rosters.belongings import branches, keys_to


def row_counts():
    ours = (model for model in apps.get_models() if model.__module__.startswith("lossquiz"))
    return {model._meta.label: model._base_manager.count() for model in ours}


def work(who, problem_set):
    question = issue(problem_set, who.user.pk, "graded").first()
    who.answer(question, slope=question.keys.latest().parts["slope"]["key"])
    who.api(f"/questions/{question.pk}/hints", {})
    who.api(f"/questions/{question.pk}/give-up", {})
    return question


@pytest.fixture
def elsewhere(rival):
    problem_set = create_problem_set(rival.user, rival.course.pk, [ItemSpec("best-slope")], title="Elsewhere")
    publish(rival.user, problem_set.pk)
    problem_set.refresh_from_db()
    return problem_set


def test_each_model_that_holds_something_of_a_person_declares_it():
    for key in keys_to(User):
        assert (key.name == declared_by(key.model).owner) != (key.remote_field.on_delete is SET_NULL), key
    for model in {branch.rows.model for branch in branches(User(pk=1))}:
        assert issubclass(model, Job) or hasattr(model, "personal_data"), model
        _, exported, secret = declared_by(model)
        fields = [field.name for field in model._meta.concrete_fields if field.name != "id"]
        assert not exported or sorted(f"{exported} {secret}".split()) == sorted(fields), model


def test_an_instructor_exports_their_course_and_a_student_everything(teacher, course, student, homework, elsewhere):
    elsewhere.course.memberships.create(user=student.user, role="student")
    question = work(student.with_password(), homework)
    work(student, elsewhere)
    reply = teacher.api(f"/courses/{course.pk}/members/{student.member.pk}/data")
    data, everything = reply.json(), student.api("/me/data")
    assert [(each["problem_set"], each["points"]) for each in data["grades"]] == [("Homework", 2)]
    assert [(each["question_id"], each["answers"][0]["verdict"]) for each in data["work"]] == [(question.pk, "correct")]
    assert len(data["records"]["courses.membership"]) == len(data["records"]["grading.reveal"]) == 1
    assert "accounts.apitoken" not in data["records"]
    assert len(everything.json()["work"]) == 2
    for secret in student.user.password, student.user.tokens.get().digest, homework.secret, '"key"', '"solution"':
        assert secret not in everything.text + reply.text


def test_an_export_gives_away_no_withheld_verdict_and_no_unseen_question(student, published):
    tomorrow = timezone.now() + timedelta(days=1)
    issue(published("Later", opens_at=tomorrow), student.user.pk, "graded")
    work(student, published("Test", verdicts="after_close", due_at=tomorrow))
    reply = student.api("/me/data")
    assert [each["points"] for each in reply.json()["grades"]] == [None, None]
    assert [each["answers"][0]["verdict"] for each in reply.json()["work"]] == ["withheld"]
    assert "correct" not in reply.text.lower()


def test_erasing_in_a_course_leaves_all_else_as_it_was(person, teacher, course, student, homework, elsewhere):
    leaver = person("leaver", elsewhere.course)
    kept = [(student, work(student, homework)), (leaver, work(leaver, elsewhere))]
    before = row_counts()
    member = course.memberships.create(user=leaver.user, role="student")
    work(leaver, homework)
    call = f"/courses/{course.pk}/members/{member.pk}/data"
    assert teacher.api(f"{call}?confirm=ada", method="DELETE").status_code == 422
    assert teacher.api(f"{call}?confirm=leaver", method="DELETE").status_code == 204
    assert row_counts() == before
    assert [who.points(question) for who, question in kept] == [2, 2.5]


def test_an_administrator_erases_a_whole_account(person, course, homework, elsewhere):
    admin, before = person("root", is_admin=True), row_counts()
    leaver = person("leaver", course)
    elsewhere.course.memberships.create(user=leaver.user, role="student")
    work(leaver, homework)
    work(leaver, elsewhere)
    assert admin.get(f"/accounts/{leaver.user.pk}/data/?download").json()["account"]["username"] == "leaver"
    admin.post(f"/accounts/{leaver.user.pk}/data/", {"confirm": "leaver"})
    assert row_counts() == before


def test_an_account_that_was_never_taken_up_goes_with_its_last_place(upload, teacher, course):
    other = create_course(teacher.user, "Lab", "UTC")
    for each in course, other:
        upload("Username\nbo", course=each)
    for each, left in (course, True), (other, False):
        teacher.post(f"/courses/{each.pk}/people/{each.memberships.get(login='bo').pk}/data/", {"confirm": "bo"})
        assert User.objects.filter(username="bo").exists() == left


def test_staff_are_not_erased(person, teacher, course):
    own, admin = course.memberships.get(), person("root", is_admin=True)
    for who, call in (teacher, f"/courses/{course.pk}/members/{own.pk}"), (admin, f"/accounts/{teacher.user.pk}"):
        assert "role" in who.api(f"{call}/data?confirm=teacher", method="DELETE").json()["detail"]

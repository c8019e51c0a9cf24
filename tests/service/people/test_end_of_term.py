from collections import Counter
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.test import Client
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.core.work.sweeper import sweep
from lossquiz.rosters import end_of_term
from lossquiz.rosters.models import DeletionJob


def rows():
    return +Counter({model._meta.label: model._base_manager.count() for model in apps.get_models()})


def archive(teacher, course, archived=True):
    return teacher.api(f"/courses/{course.pk}", {"archived": archived}, "PATCH")


def test_an_archived_course_can_be_read_and_takes_nothing_until_it_is_restored(
    person, teacher, course, student, homework, question, keys, published
):
    exam = published("Exam", kind="exam", minutes=30)
    student.answer(question, slope=keys["slope"])
    assert archive(teacher, course).json()["archived"]
    asked = f"/questions/{question.pk}"
    replies = [
        student.api(f"{asked}/submissions", {"answers": keys}),
        student.api(f"{asked}/draft", {"answers": keys}, "PUT"),
        student.api(f"{asked}/retry", {}),
        student.api(f"{asked}/reviews", {"message": "Look again"}),
        student.api(f"/problem-sets/{exam.pk}/start", {}),
        student.api(f"/problem-sets/{homework.pk}/late-days/1", {}),
        person("late").post(f"/join/{course.join_code}/"),
    ]
    assert [(each.status_code, "is archived" in each.text) for each in replies] == [(409, True)] * len(replies)
    assert "31415" in student.post(f"{asked}/", {"slope": "31415"}).text
    assert (student.points(question), question.submissions.count()) == (2, 1)
    assert "is archived" in student.get(f"{asked}/").text
    home = student.get("/").text
    assert ("Archived courses (1)" in home, "Homework" in home) == (True, False)
    assert ",2" in teacher.api(f"/courses/{course.pk}/gradebook.csv").text
    teacher.post(f"/courses/{course.pk}/archive/", {"restore": ""})
    student.answer(question, **keys)
    assert student.points(question) == 8


def test_nobody_is_cut_off_in_an_exam(teacher, course, student, published):
    student.api(f"/problem-sets/{published('Exam', kind='exam', minutes=30).pk}/start", {})
    assert "Ada is sitting “Exam”" in archive(teacher, course).json()["detail"]
    assert teacher.api(f"/courses/{course.pk}?confirm=Risk", method="DELETE").status_code == 409
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        assert archive(teacher, course).status_code == 200


def test_deleting_takes_the_name_and_leaves_only_accounts_that_are_in_use(request, person, rival, monkeypatch):
    bystander = person("bystander", rival.course)
    before = rows()
    names = "teacher", "course", "student", "question", "keys", "upload"
    teacher, course, student, question, keys, upload = map(request.getfixturevalue, names)
    course.memberships.create(user=bystander.user, role="student")
    upload("name,email\nMia,mia@uni.test\n")
    for text in "1", "2", keys["slope"]:
        student.answer(question, slope=text)
    student.api(f"/questions/{question.pk}/reviews", {"message": "Look again"})
    question.attachments.create(name="0123456789ab", format="png", content=b"png")
    question.item.rubrics.create(part="why").items.create(text="Vague", points=-1)
    assert student.api(f"/questions/{question.pk}/draft", {"answers": keys}, "PUT").status_code == 200
    shared = course.own_questions.create(name="shared", draft={}, is_shared=True)
    page = f"/courses/{course.pk}/delete/"
    assert "give the course&#x27;s name" in teacher.post(page, {"confirm": "Other"}).text
    assert "is deleted" in teacher.post(page, {"confirm": " risk "}).text
    gone = [f"/courses/{course.pk}/", f"/questions/{question.pk}/", f"/join/{course.join_code}/"]
    assert {who.get(each).status_code for who in (teacher, student) for each in gone} == {404}
    assert not course.own_questions.filter(pk=shared.pk, is_shared=True).exists()
    monkeypatch.setattr(end_of_term, "SUBMISSIONS_A_SLICE", 2)
    for _ in range(20):
        sweep()
    assert not DeletionJob.objects.exists()
    assert rows() - before == dict.fromkeys(["accounts.User", "accounts.ApiToken", "sessions.Session"], 2)
    assert not before - rows()


@pytest.mark.parametrize("keep", [False, True])
def test_an_administrator_hands_a_course_over(person, teacher, course, student, question, keys, rival, upload, keep):
    admin, page = person("root", is_admin=True), f"/courses/{course.pk}/hand-over/"
    student.answer(question, **keys)
    upload("username\ninvited\n")
    assert "Teacher</span><span>2 students" in admin.get("/courses/?search=ris").text
    for name in "nobody", "invited":
        assert "Nobody who can sign in" in admin.post(page, {"username": name}).text
    admin.post(page, {"username": "Rival"} | ({"keep_instructors": "on"} if keep else {}))
    assert "ada" in rival.api(f"/courses/{course.pk}/gradebook.csv").text
    assert teacher.get(f"/courses/{course.pk}/").status_code == (200 if keep else 404)
    assert (student.points(question), admin.get(f"/courses/{course.pk}/").status_code) == (8, 404)


def test_the_first_page_has_a_question_for_a_visitor(db, settings):
    visitor = Client()
    page = visitor.get("/")
    key = page.context["question"]["parts"][0]
    assert 'data-verdict="correct"' in visitor.post(page.context["here"], {key["id"]: key["key"]}).text
    settings.OPEN_TO_VISITORS = False
    closed = visitor.get("/").text
    assert ("Sign in to your course" in closed, "<form" in closed, User.objects.count()) == (True, False, 0)

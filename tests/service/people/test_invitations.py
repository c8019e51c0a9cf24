import csv
import io
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.issuing import issue
from tests.service.people.rosters import CANVAS, ZOE, take

PASSWORD = {"name": "Zoë", "password1": "a good password", "password2": "a good password"}


@pytest.fixture
def link(upload, teacher, course):
    upload(ZOE)
    return teacher.api(f"/courses/{course.pk}/invitations").json()["items"][0]["link"]


def test_a_link_lets_one_person_choose_a_password_and_their_address(client, teacher, course, link):
    client.post(link, {**PASSWORD, "username": "other", "email": "own@example.edu"})
    assert client.get(f"/courses/{course.pk}/").status_code == 200
    user = User.objects.get(username="znunez", email="own@example.edu")
    assert user.check_password("a good password")
    assert teacher.get(link).status_code == 404
    assert teacher.api(f"/courses/{course.pk}/invitations").json()["count"] == 0


def test_a_link_expires_and_cannot_be_altered(client, link):
    assert client.get(link).status_code == 200
    for wrong in link[:-3] + "/", "/invitations/1.1:x:y/", "/invitations/x/", f"/invitations/{10**30}.1/":
        assert client.get(wrong).status_code == 404
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert client.get(link).status_code == 404


@pytest.mark.parametrize("change", ["dropped", "elsewhere", "dropped elsewhere", "teacher", "address"])
def test_a_link_dies_when_it_would_open_too_much(client, upload, course, rival, link, change):
    member = course.memberships.get(login="znunez")
    if change == "dropped":
        course.memberships.filter(pk=member.pk).update(dropped_at=timezone.now())
    elif change == "teacher":
        User.objects.filter(pk=member.user_id).update(can_teach=True)
    elif change == "address":
        upload(ZOE.replace("zoe@", "zoe.nunez@"))
    else:
        dropped_at = timezone.now() if "dropped" in change else None
        rival.course.memberships.create(user=member.user, role="student", dropped_at=dropped_at)
    assert client.post(link, PASSWORD).status_code == 404


def test_a_name_taken_in_advance_gains_nothing_and_its_owner_can_use_their_own(
    person, upload, teacher, course, homework, rival
):
    upload(ZOE, who=rival, course=rival.course)
    upload(ZOE)
    member = course.memberships.get(login="znunez")
    assert member.user.username == "znunez-2"
    issued = [each.pk for each in issue(homework, member.user_id, "graded")]
    zoe = person("zoe")
    take(teacher.api(f"/courses/{course.pk}/invitations").json()["items"][0]["link"], zoe)
    assert course.memberships.get(student_number="00731").user == zoe.user
    assert [each["id"] for each in zoe.api(f"/problem-sets/{homework.pk}/questions").json()["items"]] == issued
    assert not User.objects.filter(username="znunez-2").exists()
    assert upload(ZOE).json()["added"] == 0


def test_somebody_who_had_joined_already_is_not_listed_twice(upload, course, student, link):
    take(link, student)
    assert upload(ZOE).json()["people"][0]["username"] == "ada"
    assert list(course.memberships.filter(role="student").values_list("user", "section")) == [(student.user.pk, "A")]


def test_a_classmate_who_is_signed_in_gets_nothing_from_a_link(course, student, link):
    assert "Ada (ada) is signed in to this browser" in student.get(link).text
    for address in link, f"{link}?existing":
        assert student.post(address).status_code == 200
    student.post(link, PASSWORD)
    assert "znunez" in student.get("/accounts/me/").text
    numbers = course.memberships.filter(role="student").values_list("user__username", "student_number")
    assert dict(numbers) == {"ada": "", "znunez": "00731"}


def test_an_account_that_the_roster_lists_as_somebody_else_cannot_take_a_place(client, upload, course, student, link):
    upload("Username,Student ID\nada,555")
    assert "as somebody else" in take(link, student).text
    assert course.memberships.get(user=student.user).student_number == "555"
    assert client.get(link).status_code == 200


def test_staff_and_the_dropped_cannot_use_a_link_up(client, teacher, course, student, link):
    teacher.api(f"/courses/{course.pk}/members/{student.member.pk}", {"dropped": True}, "PATCH")
    assert [take(link, who).status_code for who in (teacher, student)] == [422, 422]
    assert client.get(link).status_code == 200


def test_an_account_that_waits_gets_no_reset_link_and_no_staff_role(teacher, course, link):
    id = course.memberships.get(login="znunez").pk
    assert "no password yet" in teacher.post(f"/courses/{course.pk}/people/{id}/", {"action": "reset"}).text
    assert teacher.api(f"/courses/{course.pk}/members/{id}", {"role": "assistant"}, "PATCH").status_code == 422
    assert course.memberships.get(pk=id).role == "student"


def test_links_are_downloaded_for_a_mail_merge(client, upload, teacher, course, student):
    upload(CANVAS)
    text = teacher.get(f"/courses/{course.pk}/invitations.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["username"] for row in rows] == ["jlind", "znunez"]
    assert all(row["name"] in client.get(row["link"]).text for row in rows)

"""What an exam demands of whoever sits it, and the invigilator's part."""

import re
from hashlib import sha256

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.service.policy.conftest import ok

EXAM = {"kind": "exam", "minutes": 30, "due_at": "2027-03-01T12:00Z"}
KEY = "ab" * 32


def test_a_code_is_needed_is_never_shown_and_cannot_be_guessed_fast(sheet, clock, student, person, course):
    exam, bob = sheet(**EXAM, access_code="old"), person("bob", course)
    assert exam.change(access_code="Blue Heron")["access_code"] == "Blue Heron"

    def start(who, code):
        return who.api(f"{exam.path}/start", {"access_code": code}).status_code

    assert student.api(f"{exam.path}/start", method="POST").status_code == 403
    assert [start(student, code) for code in [*"abcde", "Blue Heron"]] == [403] * 5 + [429]
    assert start(bob, "blueheron") == 200
    shown = [student.get(f"{exam.path}/").text]
    clock.at("2027-03-01T09:02Z")
    assert "/questions/" in student.post(f"{exam.path}/start/", {"access_code": "BLUE HERON"})["Location"]
    (asked,) = exam.questions(student)
    clock.at("2027-03-01T13:00Z")
    calls = exam.path, f"{exam.path}/me", f"/courses/{course.pk}/problem-sets", f"{asked.path}/history"
    shown += [str(ok(student.api(path))) for path in calls]
    assert "Changed the access code." in shown[-1]
    assert "heron" not in "".join(shown).lower()


def test_off_the_network_nothing_is_read_and_nothing_typed_is_lost(sheet, clock, settings, student):
    exam = sheet(**EXAM, networks="192.0.2.0/24, 2001:db8::/32")
    assert "you are at 127.0.0.1" in student.api(f"{exam.path}/start", {}).text
    assert student.api(f"{exam.path}/start", {}, **{"X-Forwarded-For": "192.0.2.9"}).status_code == 403
    room = {"REMOTE_ADDR": "::ffff:192.0.2.9"}
    page = student.post(f"{exam.path}/start/", **room)["Location"]
    words = student.get(page, **room).context["question"].parts[0]["prompt"]
    assert [student.get(page).status_code, student.api(f"{exam.path}/questions").status_code] == [403, 403]
    form = {"slope": "123/7", "_key": "k", "csrfmiddlewaretoken": "t"}
    back = student.post(page, "&".join(map("=".join, form.items())), content_type="application/x-www-form-urlencoded")
    assert (back.status_code, "123/7</textarea>" in back.text, words in back.text) == (403, True, False)
    assert student.post(f"{page}draft/", {"slope": "123/7"}, **room).json()["receipt"] == "Draft saved"
    assert student.api("/me/data").json()["work"][0]["text"] is None
    student.post(f"{exam.path}/hand-in/", **room)
    assert student.get(page).status_code == 403  # others have still to sit it
    clock.at("2027-03-01T12:01Z")
    assert "123/7" in student.get(page).text


@pytest.mark.parametrize("header", ["X-SafeExamBrowser-ConfigKeyHash", "X-SafeExamBrowser-RequestHash"])
def test_safe_exam_browser_is_known_by_the_hash_of_each_address(sheet, student, header):
    exam = sheet(**EXAM, browser_keys=f"{'0' * 64}, {KEY.upper()}")

    def signed(path, key=KEY):
        return {header: sha256(f"http://testserver{path}{key}".encode()).hexdigest()}

    start = f"{exam.path}/start"
    for wrong in {}, {header: "é"}, signed(f"/api/v1{start}", "cd" * 32), signed("/"):
        assert "Safe Exam Browser" in student.api(start, {}, **wrong).json()["detail"]
    ok(student.api(start, {}, **signed(f"/api/v1{start}")))
    listing = f"{exam.path}/questions?limit=5"
    page = f"/questions/{ok(student.api(listing, **signed(f'/api/v1{listing}')))['items'][0]['id']}/"
    assert [student.get(page, headers=each).status_code for each in (signed(page), {})] == [200, 403]


@pytest.mark.parametrize(
    "wrong", [{"networks": "campus"}, {"browser_keys": "abc"}, {"kind": "homework", "networks": "::1"}]
)
def test_a_condition_that_cannot_hold_is_refused(teacher, course, wrong):
    body = {"title": "T", "items": [], "kind": "exam"} | wrong
    assert teacher.api(f"/courses/{course.pk}/problem-sets", body).status_code == 422


def test_an_invigilator_sees_the_room_and_adds_minutes(sheet, clock, person, course, student):
    exam, helper = sheet(**EXAM), person("helper", course, "assistant")
    bob, cy, _ = (person(name, course) for name in ("bob", "cy", "di"))
    (asked,), _, _ = (exam.start(each) for each in (student, bob, cy))
    ok(cy.api(f"{exam.path}/hand-in", {}))
    clock.at("2027-03-01T09:10Z")
    asked.draft({"slope": "1"})
    bob.get(f"{exam.path}/")

    def room():
        return [
            (seat["username"], seat["state"], round((seat["seconds_left"] or 0) / 60), seat["devices"])
            for seat in ok(helper.api(f"{exam.path}/seats"))["items"]
        ]

    assert ok(helper.api(f"{exam.path}/minutes", {"minutes": 5})) == {"students": 2}
    ok(helper.api(f"{exam.path}/minutes", {"minutes": 10, "username": "ada"}))
    assert helper.api(f"{exam.path}/minutes", {"minutes": 10, "username": "cy"}).status_code == 409
    assert room() == [
        ("bob", "sitting", 25, 2),
        ("ada", "sitting", 35, 1),
        ("di", "not begun", 0, 0),
        ("cy", "handed in", 0, 1),
    ]
    assert "Last saved 10:10" in helper.get(f"{exam.path}/invigilate/").text
    clock.at("2027-03-01T09:40Z")
    assert ok(helper.api(f"{exam.path}/minutes", {"minutes": 10})) == {"students": 1}
    assert helper.api(f"{exam.path}/minutes", {"minutes": 1, "username": "bob"}).status_code == 409
    ok(helper.api(f"{exam.path}/minutes", {"minutes": 10, "username": "bob"}))
    assert room()[0] == ("bob", "sitting", 5, 2)


def test_open_pages_get_their_sittings_announcements_with_no_query_of_their_own(sheet, clock, teacher, student):
    exam = sheet(**EXAM)
    ok(teacher.api(f"{exam.path}/announcements", {"text": "For the earlier sitting"}))
    exam.grant(student, opens_at="2027-03-01T10:00Z")
    clock.at("2027-03-01T10:00Z")
    ok(teacher.api(f"{exam.path}/announcements", {"text": "Read <b> as c"}))
    assert ok(student.api(f"{exam.path}/announcements"))["items"] == []
    clock.at("2027-03-01T10:05Z")
    (asked,) = exam.start(student)
    page = student.get(asked.page).text
    assert ("Read &lt;b&gt; as c" in page, "earlier sitting" in page) == (True, False)
    address = re.search(r'"(/exam-news/.*?)"', page)[1]
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        replies = [Client().get(address).json() for _ in range(3)]
    assert (len(queries), [each["text"] for each in replies[-1]["announcements"]]) == (2, ["Read <b> as c"])
    assert Client().get(f"{address}x").status_code == 404


def test_a_browser_that_signs_in_again_is_still_one_device(sheet, teacher, student):
    exam, form = sheet(**EXAM), {"username": "ada", "password": student.with_password().password}

    def devices_after_signing_in(browser):
        browser.post("/accounts/logout/")
        assert browser.post("/accounts/login/", form).status_code == 302
        browser.post(f"{exam.path}/start/")
        return ok(teacher.api(f"{exam.path}/seats"))["items"][0]["devices"]

    laptop, phone = Client(), Client()
    assert [devices_after_signing_in(each) for each in (laptop, laptop, phone, laptop)] == [1, 1, 2, 2]


def test_the_release_button_says_when_some_students_have_yet_to_sit(sheet, clock, teacher, student):
    exam = sheet(**EXAM, verdicts="on_release")
    exam.grant(student, opens_at="2027-03-02T10:00Z", due_at="2027-03-02T12:00Z")
    clock.at("2027-03-01T13:00Z")
    assert "Some students may work until Tue 2 Mar" in teacher.get(f"{exam.path}/students/").text
    clock.at("2027-03-02T13:00Z")
    assert "Some students may work" not in teacher.get(f"{exam.path}/students/").text

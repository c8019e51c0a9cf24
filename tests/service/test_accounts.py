import html
import re
from datetime import timedelta

import pytest
import time_machine
from axes.models import AccessAttempt
from django.test import Client
from django.utils import timezone

from lossquiz.accounts.first_run import setup_link
from lossquiz.accounts.models import ApiToken, User, WrongGuess
from lossquiz.accounts.spraying import guess_of

NEW = "another good password"
pytestmark = pytest.mark.django_db


def sign_in(username, password, **request):
    return Client().post("/accounts/login/", {"username": username, "password": password}, **request).status_code


def link_in(text):
    return re.search(r'http://[^"\s]+/reset/[^"\s]+', text)[0]


def use_link(link):
    """Whether it set the new password."""
    browser = Client()
    opened = browser.get(link)
    data = {"new_password1": NEW, "new_password2": NEW}
    return opened.status_code == 302 and browser.post(opened.url, data).status_code == 302


def test_the_setup_link_makes_one_administrator(client):
    link, form = setup_link(), {"name": "Root", "username": "root", "password1": NEW, "password2": NEW}
    assert client.post("/accounts/setup/guess/", form).status_code == 404
    assert client.post(link, form).status_code == 302
    assert Client().post(link, {**form, "username": "second"}).status_code == 404
    assert list(User.objects.values_list("username", "is_admin")) == [("root", True)]


def test_a_username_works_in_any_case(student):
    assert sign_in("ADA", student.with_password().password) == 302


def test_only_failures_are_throttled_and_only_for_that_name_and_address(student, teacher):
    password = student.with_password().password
    assert {sign_in("ada", password) for _ in range(8)} == {302}
    assert [sign_in(name, "wrong") for name in ("ada", "Ada", " ADA", "ａda", "ada")] == [200, 200, 200, 200, 429]
    assert sign_in("ada", password) == 429
    assert sign_in("ada", password, headers={"X-Forwarded-For": "127.0.0.9"}) == 429
    assert sign_in("teacher", teacher.with_password().password) == 302
    assert sign_in("ada", password, REMOTE_ADDR="127.0.0.2") == 302
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert sign_in("ada", password) == 302


@pytest.mark.parametrize("username", ["", "a\0b", "x" * 5000])
def test_an_odd_username_is_only_a_failed_sign_in(username):
    assert sign_in(username, "wrong") == 200


def test_changing_a_password_needs_the_old_one_and_a_good_new_one(student):
    old = student.with_password().password
    for given, new in ("wrong", NEW), (old, "password123"):
        form = {"old_password": given, "new_password1": new, "new_password2": new}
        assert student.post("/accounts/password_change/", form).status_code == 200
    student.post("/accounts/password_change/", {"old_password": old, "new_password1": NEW, "new_password2": NEW})
    assert (sign_in("ada", old), sign_in("ada", NEW), student.get("/accounts/me/").status_code) == (200, 302, 200)


def test_changing_the_email_address_needs_the_password(student):
    form = {"name": "Ada L", "email": "ada@example.edu", "current_password": "wrong"}
    student.with_password().post("/accounts/me/details/", form)
    assert not User.objects.filter(email=form["email"]).exists()
    student.post("/accounts/me/details/", {**form, "current_password": student.password})
    assert User.objects.get(email=form["email"]).name == "Ada L"


def test_without_email_the_reset_page_says_whom_to_ask(client):
    assert "administrator" in client.get("/accounts/password_reset/").text


def test_an_administrators_link_works_once_and_takes_the_account_back(person, student):
    admin = person("root", is_admin=True)
    assert [sign_in("ada", "wrong") for _ in range(5)][-1] == 429
    link = link_in(admin.post(f"/accounts/{student.user.pk}/reset-link/").text)
    assert use_link(link)
    assert not use_link(link)
    assert (sign_in("ada", NEW), student.get("/accounts/me/").status_code, student.api("/courses").status_code) == (
        302,
        302,
        401,
    )


def test_an_administrator_adds_a_teacher_and_cannot_lock_themselves_out(person):
    admin = person("root", is_admin=True)
    page = admin.post("/accounts/new/", {"name": "Mo", "username": "mo", "can_teach": "on", "is_active": "on"})
    assert use_link(link_in(page.text))
    assert User.objects.get(username="mo").can_teach
    admin.post(f"/accounts/{admin.user.pk}/", {"name": "Root", "username": "root"})
    assert User.objects.filter(name="Root", is_admin=True, is_active=True).exists()


def test_an_instructors_link_resets_a_student_of_that_course_alone(teacher, course, student):
    page = teacher.post(f"/courses/{course.pk}/people/{student.member.pk}/", {"action": "reset"})
    assert use_link(link_in(page.text))


@pytest.mark.parametrize("more", ["another course", "assistant", "can_teach", "is_admin"])
def test_an_instructors_link_never_opens_more_than_that(teacher, course, student, more):
    page = f"/courses/{course.pk}/people/{student.member.pk}/"
    earlier = link_in(teacher.post(page, {"action": "reset"}).text)
    if more == "another course":
        type(course).objects.create(title="Other").memberships.create(user=student.user, role="student")
    elif more == "assistant":
        student.user.memberships.update(role="assistant")
    else:
        User.objects.filter(pk=student.user.pk).update(**{more: True})
    assert "must come from an administrator" in teacher.post(page, {"action": "reset"}).text
    assert not use_link(earlier)
    assert not use_link(earlier.replace("/reset/", "/accounts/reset/"))


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(student, teacher):
    student.secret = re.search(r"lq_[\w-]+", student.post("/accounts/me/", {"name": "script"}).text)[0]
    token = ApiToken.objects.get(name="script")
    assert student.secret not in student.get("/accounts/me/").text + str(vars(token))
    assert teacher.post(f"/accounts/tokens/{token.pk}/revoke/").status_code == 404
    assert student.api("/courses").status_code == 200
    student.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert student.api("/courses").status_code == 401


def test_a_blocked_account_has_no_session_and_no_token(student):
    User.objects.filter(pk=student.user.pk).update(is_active=False)
    assert (student.get("/accounts/me/").status_code, student.api("/courses").status_code) == (302, 401)


@pytest.mark.parametrize(
    ("page", "field"), [("/accounts/password_change/", "old_password"), ("/accounts/me/details/", "current_password")]
)
def test_guesses_at_the_own_password_are_throttled_and_not_stored(student, page, field):
    student.with_password()
    form = {"name": "Mallory", "new_password1": "another long secret", "new_password2": "another long secret"}
    statuses = [student.post(page, {**form, field: f"secret guess {i}"}).status_code for i in range(5)]
    assert statuses == [200] * 4 + [429]
    assert student.post(page, {**form, field: student.password}).status_code == 429
    student.user.refresh_from_db()
    assert (student.user.name, student.user.check_password(student.password)) == ("Ada", True)
    assert "secret" not in str(list(AccessAttempt.objects.values()))


def test_changing_the_password_revokes_tokens_and_keeps_this_browser_signed_in(student):
    new = {"new_password1": "another long secret", "new_password2": "another long secret"}
    student.with_password().post("/accounts/password_change/", {"old_password": student.password, **new})
    assert student.api("/courses").status_code == 401
    assert student.get("/accounts/me/").status_code == 200


def test_an_expired_session_and_a_blocked_account_are_signed_out(person):
    expired, blocked = person("ben"), person("chloe")
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        assert expired.get("/accounts/me/").status_code == 302
    assert blocked.get("/accounts/me/").status_code == 200
    User.objects.filter(username="chloe").update(is_active=False)
    assert (blocked.get("/accounts/me/").status_code, blocked.api("/courses").status_code) == (302, 401)


def test_a_blocked_account_is_told_so_only_with_its_password(client, student):
    password = student.with_password().password
    User.objects.filter(pk=student.user.pk).update(is_active=False)
    for typed, said in ("wrong", "do not match"), (password, "blocked this account"):
        assert said in client.post("/accounts/login/", {"username": "ada", "password": typed}).text
    assert client.get("/accounts/me/").status_code == 302


@pytest.mark.parametrize("search", ["ZOË", "nunez zoe", "Núñez, Z", "lukasz", "ZN@EXAMPLE", "zoe\u0308"])
def test_the_search_of_accounts_ignores_case_accents_and_order(person, student, search):
    person("znunez", name="Zoë Łukasz Núñez", email="zn@example.edu")
    page = person("root", is_admin=True).get("/accounts/", {"search": search}).text
    assert re.findall(r'class="name".*?>(.*?)<', page) == ["Zoë Łukasz Núñez"]


@pytest.mark.parametrize("page", ["/learn/", "/cards/", "/practice/?topic=a&level=2"])
def test_signing_in_from_a_page_returns_to_it(client, student, page):
    def sign_in_link(address):
        return html.unescape(re.search(r'href="([^"]*)" data-way-back', client.get(address).text)[1])

    link = sign_in_link(page)
    assert sign_in_link(link) == link
    assert client.post(link, {"username": "ada", "password": student.with_password().password}).url == page


def test_one_password_tried_on_many_names_is_refused_unchecked_from_any_address(person, student):
    weak = person("weak")
    weak.password = "winter term 2027"
    weak.with_password()
    statuses = [sign_in(f"name{i}", weak.password, REMOTE_ADDR=f"127.0.1.{i}") for i in range(12)]
    assert statuses == [200] * 10 + [429] * 2
    assert sign_in("weak", weak.password) == 429
    assert sign_in("ada", student.with_password().password, REMOTE_ADDR="127.0.1.1") == 302
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert sign_in("weak", weak.password) == 302


def test_guesses_at_many_names_from_a_lecture_hall_are_cut_short_and_the_class_gets_in(person, student):
    ben, password = person("ben").with_password(), student.with_password().password
    WrongGuess.objects.bulk_create(guess_of(f"name{i}", f"guess {i}", "127.0.0.1") for i in range(98))
    assert [sign_in(name, f"guess at {name}") for name in ("nobody", "ada", "ben")] == [200, 429, 429]
    assert sign_in("ben", "second guess") == 429
    assert sign_in("ben", ben.password) == 429
    assert sign_in("ben", ben.password, REMOTE_ADDR="127.0.0.2") == 302
    assert sign_in("ada", password) == 302
    assert "guess" not in str(list(WrongGuess.objects.values_list()))


def test_slips_that_end_in_a_sign_in_count_against_nobody(student):
    password = student.with_password().password
    assert [sign_in("ada", typed) for typed in ("slip", "slop", password)] == [200, 200, 302]
    assert not WrongGuess.objects.exists()


def test_no_classmate_can_lock_somebody_out_of_their_own_browser(client, student, teacher):
    form = {"username": "ada", "password": student.with_password().password}
    client.post("/accounts/login/", form)
    client.post("/accounts/logout/")
    WrongGuess.objects.bulk_create(guess_of(f"name{i}", form["password"], "127.0.0.2") for i in range(10))
    assert [sign_in("ada", f"guess {i}") for i in range(5)][-1] == 429
    assert client.post("/accounts/login/", {**form, "username": "teacher"}).status_code == 429
    assert client.post("/accounts/login/", form).status_code == 302
    slips = [client.post("/accounts/login/", {**form, "password": f"slip {i}"}).status_code for i in range(5)]
    assert slips == [200] * 4 + [429]

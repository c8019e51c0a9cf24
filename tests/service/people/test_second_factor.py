import base64
import re
import time
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client

from lossquiz.accounts.models import SignInRules
from lossquiz.accounts.passwords import reset_link
from tests.support.codes import code_of

CODE, MANAGE = "/accounts/code/", "/accounts/me/second-factor/"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime.now(UTC), tick=False) as clock:
        yield clock


def set_up(person, page=MANAGE):
    person.secret_key = person.get(page).context["secret"]
    reply = person.post(page, {"code": code_of(person.secret_key), "current_password": person.password})
    person.codes = re.findall(r"\w{4}-\w{4}-\w{4}-\w{4}", reply.text)
    return person


@pytest.fixture
def guarded(teacher, clock):
    set_up(teacher.with_password())
    clock.shift(60)
    return teacher


def after_password(person):
    browser = Client()
    form = {"username": person.user.username, "password": person.password, "next": "/accounts/me/"}
    assert browser.post("/accounts/login/", form)["Location"] == f"{CODE}?next=/accounts/me/"
    return browser


def is_in(browser):
    return browser.get("/accounts/me/").status_code == 200


def test_the_oracle_gives_the_codes_of_rfc_6238():
    assert code_of(base64.b32encode(b"12345678901234567890"), 1111111109) == "081804"


def test_a_password_alone_opens_nothing(guarded, course):
    browser = after_password(guarded)
    assert browser.get(f"/courses/{course.pk}/", follow=True).request["PATH_INFO"] == CODE
    assert browser.post("/accounts/me/", {"name": "token"}).status_code == 302
    assert guarded.user.name not in browser.get("/learn/").text
    assert guarded.secret_key not in browser.get(CODE).text
    code = code_of(guarded.secret_key)
    assert (
        browser.post(f"{CODE}?next=/accounts/me/", {"code": f" {code[:3]} {code[3:]}"})["Location"] == "/accounts/me/"
    )
    assert (is_in(browser), is_in(guarded.browser), guarded.user.tokens.count()) == (True, True, 1)


def test_nor_does_a_password_link_or_a_session_from_before(teacher):
    earlier = Client()
    earlier.force_login(teacher.with_password().user)
    set_up(teacher)
    assert not is_in(earlier)
    teacher.user.refresh_from_db()
    browser, new = Client(), dict.fromkeys(["new_password1", "new_password2"], "a fresh password")
    assert browser.post(browser.get(reset_link(teacher.user))["Location"], new)["Location"].startswith(CODE)
    assert not is_in(browser)


def test_each_code_works_once_and_only_near_its_time(guarded):
    now, recovery = time.time(), guarded.codes[0]
    tries = [code_of(guarded.secret_key, now + shift) for shift in (90, -30, -30, 30, 0)]
    admitted = []
    for code in *tries, recovery.upper().replace("-", ""), recovery, "٣٣٣٣٣٣":
        (browser := after_password(guarded)).post(CODE, {"code": code})
        admitted.append(is_in(browser))
    assert admitted == [False, True, False, True, False, True, False, False]
    assert (len(guarded.codes), "9 recovery codes" in guarded.get(MANAGE).text) == (10, True)


def test_guesses_wait_longer_and_longer_in_any_browser(guarded, clock):
    for _ in range(5):
        assert "not right" in after_password(guarded).post(CODE, {"code": "000000"}).text
    browser = after_password(guarded)
    assert "1 min" in browser.post(CODE, {"code": guarded.codes[0]}).text
    clock.shift(61)
    browser.post(CODE, {"code": "000000"})
    assert "2 min" in browser.post(CODE, {"code": guarded.codes[0]}).text
    clock.shift(timedelta(minutes=2))
    browser.post(CODE, {"code": guarded.codes[0]})
    assert is_in(browser)


def test_changing_it_takes_a_code(guarded):
    guarded.post(MANAGE, {"code": "000000", "remove": ""})
    assert "Your recovery codes" in guarded.post(MANAGE, {"code": guarded.codes[0], "renew": ""}).text
    assert "not right" in guarded.post(MANAGE, {"code": guarded.codes[1], "remove": ""}).text
    guarded.post(MANAGE, {"code": code_of(guarded.secret_key), "remove": ""})
    guarded.user.refresh_from_db()
    assert not guarded.user.has_second_factor


def test_setting_it_up_takes_the_password(teacher):
    key = teacher.with_password().get(MANAGE).context["secret"]
    assert "not your password" in teacher.post(MANAGE, {"code": code_of(key), "current_password": "guess"}).text


def test_once_it_is_required_staff_set_it_up_before_anything_else(person, teacher, student, clock):
    admin = person("root", is_admin=True)
    admin.post("/accounts/signing-in/", {"allows_passwords": "on", "requires_second_factor": "on"})
    assert SignInRules.objects.get().requires_second_factor
    assert [is_in(each.browser) for each in (admin, teacher, student)] == [False, False, True]
    student.user.memberships.update(role="assistant")
    assert not is_in(student.browser)
    set_up(teacher, CODE), set_up(admin, CODE)
    assert is_in(teacher.browser)
    assert "requires a second factor" in teacher.post(MANAGE, {"code": teacher.codes[0], "remove": ""}).text
    admin.post(f"/accounts/{teacher.user.pk}/second-factor/remove/")
    assert "Set up a second factor" in teacher.get("/accounts/me/", follow=True).text


def test_an_export_holds_no_secret(guarded):
    exported = guarded.get("/accounts/me/data.json").text
    assert "accounts.secondfactor" in exported
    assert guarded.secret_key not in exported

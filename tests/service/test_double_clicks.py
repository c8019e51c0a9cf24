"""A form that is sent twice acts once, and gives the same reply. tests/system has the two at the same moment."""

import re
from copy import deepcopy
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

import lossquiz
from lossquiz.accounts.models import User
from lossquiz.accounts.passwords import reset_link
from lossquiz.authoring.models import OwnQuestion
from lossquiz.core.ui.double_clicks import middleware
from lossquiz.core.ui.models import SentForm
from lossquiz.courses.models import INVITED, Course
from lossquiz.rosters.links import link_for
from tests.support.forms import form_with, forms_in
from tests.support.routes import RULES, routes_of

PASSWORD = "quite another password"
# They are sent by or to an LMS, or change nothing, or pass on the token of the form that failed.
WITHOUT_TOKEN = {"lti/get.html", "lti/return.html", "explorer/explore.html", "ui/not_saved.html"}
OWN_KEYS = r"/questions/\d+/|/explore/|/practice/working/"


def strict(who=None):
    browser = Client(enforce_csrf_checks=True)
    if who:
        browser.force_login(who.user)
    return browser


def opened(browser, path, box):
    page = browser.get(path, follow=True)
    return form_with(box, page.text, page.wsgi_request.get_full_path())


def seen(reply):
    return reply.status_code, reply.get("Location"), reply.content, reply.cookies.output()


def double_click(browser, path, values):
    """The second click leaves before the first one's cookies have come, and a third after."""
    early = strict()
    early.cookies = deepcopy(browser.cookies)
    first = browser.post(path, deepcopy(values))
    with CaptureQueriesContext(connection) as queries:
        repeats = [each.post(path, deepcopy(values)) for each in (early, browser)]
    if SentForm.objects.exists():
        assert [seen(each) for each in repeats] == [seen(first)] * 2, path
        assert all("ui_sentform" in query["sql"] for query in queries), path
    else:  # it was refused, or is a download
        assert first.status_code >= 400 or "Content-Disposition" in first or first.wsgi_request.was_refused, path
        assert {each.status_code for each in repeats} == {first.status_code}, path
    return first, early


def test_every_form_in_a_template_carries_its_pages_token():
    lacking = {
        path.as_posix().partition("/templates/")[2]
        for path in Path(lossquiz.__file__).parent.glob("**/templates/**/*.html")
        for form in re.findall(r"(?is)<form\b.*?</form>", path.read_text())
        if re.search(r"(?i)method=.?post", form) and "csrf_token" not in form
    }
    assert lacking == WITHOUT_TOKEN


def filled(form, button):
    """With something in each box that needs it."""
    values = form.values(button)
    for box in form.boxes:
        if box.get("type") == "file":
            values[box["name"]] = SimpleUploadedFile("table.csv", b"username,x,y\na,1,2\nb,2,3\nc,3,5\nd,4,4\ne,5,7\n")
        elif "required" in box and "name" in box and not any(values.get(box["name"], [])):
            usual = {"number": "1", "email": "a@example.org", "url": "https://example.org", "password": PASSWORD}
            values[box["name"]] = box.get("value") or usual.get(box.get("type"), "Typed")
    return values


def test_every_button_of_every_page_acts_once(person, teacher, course, student, homework, question, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    User.objects.filter(pk=teacher.user.pk).update(is_admin=True)
    people = {"instructor": teacher, "student": student, "assistant": person("assistant", course, "assistant")}
    world = SimpleNamespace(people=people, course=course, homework=homework, question=question)
    browsers = {"stranger": strict(), "instructor": strict(teacher), "student": strict(student)}
    pages = [route for rules in RULES for route in routes_of(rules, world) if not route.is_call]
    pressed, acted = set(), 0
    for route in (route for route in pages if route.method == "GET"):
        browser = next((each for name, each in browsers.items() if name in route.allowed), browsers["instructor"])
        page = browser.get(f"/{route.path}")
        for form in forms_in("" if page.streaming or "image/" in page["Content-Type"] else page.text, f"/{route.path}"):
            for button in form.buttons:
                path = button.get("formaction", form.action)
                kind = re.sub(r"\d+", "*", f"{path} {button.get('name')} {button.get('text')}")
                if button.get("formmethod", form.method) != "post" or kind in pressed or re.fullmatch(OWN_KEYS, path):
                    continue
                pressed.add(kind)
                with transaction.atomic():
                    clicking = strict()
                    clicking.cookies = deepcopy(browser.cookies)
                    first, _ = double_click(clicking, path, filled(form, button))
                    assert first.status_code < 500, path
                    acted += first.status_code == 302 and SentForm.objects.exists()
                    transaction.set_rollback(True)
    assert len(pressed) > 70
    assert acted > 55


def test_a_new_course_is_made_once_and_other_values_after_back_make_another(teacher):
    browser = strict(teacher)
    form = opened(browser, "/courses/new/", "title")
    assert browser.post(form.action, form.values(title="")).status_code == 200
    for title in "One", "Two":
        double_click(browser, form.action, form.values(title=title))
    assert sorted(Course.objects.values_list("title", flat=True)) == ["One", "Two"]


def test_the_same_values_act_again_from_a_new_page_or_later_or_from_a_script(teacher):
    browser = strict(teacher)
    for _ in range(2):
        values = opened(browser, "/courses/new/", "title").values(title="Same")
        browser.post("/courses/new/", values)
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        browser.post("/courses/new/", values)
    bare = browser.cookies["csrftoken"].value
    for _ in range(2):
        browser.post("/courses/new/", values | {"csrfmiddlewaretoken": bare})
        browser.post("/courses/new/", values | {"csrfmiddlewaretoken": []}, headers={"X-CSRFToken": bare})
    assert Course.objects.count() == 7


def test_going_back_to_earlier_values_saves_them(teacher, course):
    browser, path = strict(teacher), f"/courses/{course.pk}/settings/"
    old, new = opened(browser, path, "title"), opened(browser, path, "title")
    for form, title in (old, "A"), (old, "B"), (old, "A"), (new, "B"), (old, "A"):
        browser.post(path, form.values(title=title))
        assert Course.objects.get().title == title


def test_a_file_is_told_by_what_is_in_it(teacher, course):
    browser = strict(teacher)
    form = opened(browser, f"/courses/{course.pk}/own-questions/upload/", "file")
    for last in b"7", b"8":
        file = SimpleUploadedFile("data.csv", b"x,y\n1,2\n2,3\n3,5\n4,4\n5," + last)
        assert double_click(browser, form.action, form.values(file=file))[0].status_code == 302
    assert [each.columns[1]["values"][-1] for each in OwnQuestion.objects.order_by("pk")] == ["7", "8"]


@pytest.mark.parametrize("way", ["password", "reset link", "invitation", "join link", "change of password"])
def test_either_click_leaves_the_browser_signed_in(way, teacher, course, student):
    browser, name = strict(), "ada"
    first_password = {"password1": PASSWORD, "password2": PASSWORD}
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    if way == "password":
        path, typed = "/accounts/login/", {"username": "ada", "password": student.with_password().password}
    elif way == "reset link":
        path, typed = reset_link(student.with_password().user), new
    elif way == "invitation":
        member = course.memberships.create(
            user=User.objects.create(username="ben", name="Ben", password=INVITED), role="student"
        )
        name, path, typed = "ben", link_for(member, teacher.user), first_password
    elif way == "join link":
        name, path, typed = "cy", f"/join/{course.join_code}/", first_password | {"username": "cy", "name": "Cy"}
    else:
        browser = strict(student.with_password())
        path, typed = "/accounts/password_change/", new | {"old_password": student.password}
    form = opened(browser, re.sub("^http://[^/]*", "", path), next(iter(typed)))
    first, early = double_click(browser, form.action, form.values(**typed))
    assert first.status_code == 302
    assert [each.get("/").wsgi_request.user.username for each in (browser, early)] == [name, name]


def test_erasing_says_twice_that_it_worked(teacher, course, student):
    browser = strict(teacher)
    form = opened(browser, f"/courses/{course.pk}/people/{student.member.pk}/data/", "confirm")
    first, early = double_click(browser, form.action, form.values(confirm="ada"))
    for each in browser, early:
        assert each.get(first["Location"]).text.count("The data is erased.") == 1


def test_a_reply_is_for_its_own_browser_and_is_unreadable_in_the_database(student):
    browser, other = strict(), strict()
    values = opened(browser, "/accounts/login/", "password").values(username="ada", password=student.password)
    student.with_password()
    session = browser.post("/accounts/login/", values).cookies["sessionid"].value
    assert session.encode() not in SentForm.objects.get().reply
    assert other.post("/accounts/login/", values).status_code == 403
    other.get("/accounts/login/")
    assert other.post("/accounts/login/", values).status_code == 403
    assert "sessionid" not in other.cookies


def test_each_wrong_password_counts(student):
    browser = strict()
    values = opened(browser, "/accounts/login/", "password").values(username="ada", password="wrong")
    assert [browser.post("/accounts/login/", values).status_code for _ in range(5)][-1] == 429


def test_a_repeat_that_outwaits_the_first_says_so_and_does_nothing(teacher, monkeypatch):
    browser = strict(teacher)
    values = opened(browser, "/courses/new/", "title").values(title="Slow")
    browser.post("/courses/new/", values)
    SentForm.objects.update(reply=None)
    monkeypatch.setattr(middleware, "WAIT_SECONDS", 0.1)
    reply = browser.post("/courses/new/", values)
    assert (reply.status_code, Course.objects.count()) == (409, 1)
    assert "has not finished" in reply.text


def test_a_form_that_acted_succeeds_though_its_reply_cannot_be_stored(teacher):
    def full_disk(execute, sql, *rest):
        if sql.startswith('UPDATE "ui_sentform"'):
            raise OperationalError
        return execute(sql, *rest)

    browser = strict(teacher)
    values = opened(browser, "/courses/new/", "title").values(title="Made")
    with connection.execute_wrapper(full_disk):
        assert browser.post("/courses/new/", values).status_code == 302


def test_answering_pays_nothing_for_this(student, question):
    browser, path = strict(student), f"/questions/{question.pk}/"
    values = opened(browser, path, "slope").values(slope="1")
    with CaptureQueriesContext(connection) as queries:
        for place in path, f"{path}draft/":
            for headers in {}, {"HX-Request": "true"}:
                assert browser.post(place, values, headers=headers).status_code < 400
    assert not any("ui_sentform" in query["sql"] for query in queries)

"""The ordinary pages, as somebody from an LMS has them: with a token in the address, and no cookies."""

import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

import lossquiz
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import Question
from lossquiz.lti.models import Link
from tests.lti.conftest import Tab, course_of, text_of
from tests.lti.mock_lms import INSTRUCTOR, LEARNER
from tests.lti.test_hiding import EXAM
from tests.support.forms import form_with
from tests.support.handwriting import photograph

WINDOW, FRAME = {"Sec-Fetch-Dest": "document"}, {"Sec-Fetch-Dest": "iframe"}


def addresses_in(reply):
    found = re.findall(r'(?:href|action|src|hx-[\w-]+|data-[\w-]+)="(/[^"#]*)', text_of(reply))
    return {address for address in found if not address.startswith("/static/")}


def test_fact_25_every_page_that_can_be_reached_keeps_the_token(lms):
    lms.assign().answer("ada", 1)
    for tab, least in (lms.open("ada", item=lms.item), 8), (lms.open("teacher", INSTRUCTOR, item=lms.item), 20):
        waiting, routes = {f"{tab.prefix}/{path}" for path in ("", "learn/", "cards/", "practice/")}, set()
        while waiting:
            address = waiting.pop()
            assert address.startswith(tab.prefix)
            route = re.sub(r"\d+|\?.*|(?<=/learn/)[^/]+|(?<=/cards/)[^/]+", "", address.removeprefix(tab.prefix))
            if route not in routes:
                routes.add(route)
                reply = tab.get(address)
                assert reply.status_code < 500, route
                assert not reply.cookies
                assert reply["Referrer-Policy"] == "same-origin"
                if reply.status_code == 302:
                    waiting.add(reply["Location"])
                elif reply["Content-Type"].startswith("text/html") and "Content-Disposition" not in reply:
                    waiting |= addresses_in(reply)
                    assert not re.search(r'([^"]|value=")/lti/in/', reply.text), route  # as in a link to pass on
        assert len(routes) >= least


def test_no_template_or_script_spells_out_a_path():
    written = {".html": r"""=["']/""", ".js": r"""["'`]/[a-z]"""}
    for suffix, pattern in written.items():
        files = list(Path(lossquiz.__file__).parent.rglob(f"*{suffix}"))
        assert files
        assert [file.name for file in files if re.search(pattern, file.read_text())] == []


def test_a_page_that_is_chosen_in_one_visit_opens_in_another(lms):
    tab = lms.open("teacher", INSTRUCTOR)
    tab.post("/lms/choose/", {"choice": "/practice/"})
    assert Link.objects.get().page == "/practice/"
    ada = lms.open("ada")
    assert ada.landing.wsgi_request.path == f"{ada.prefix}/practice/"


def test_an_exam_closes_the_pages_for_studying(lms):
    tab = lms.assign(**EXAM).open("ada", item=lms.item)
    assert tab.get("/learn/").status_code == 200
    tab.post(f"/problem-sets/{lms.set.pk}/start/")
    assert "Closed during your exam" in tab.get("/learn/").text


def test_a_double_click_acts_once_without_cookies(lms):
    tab = lms.assign().open("teacher", INSTRUCTOR, item=lms.item)
    path = f"/courses/{lms.course.pk}/decks/"
    values = form_with("title", tab.get(path).text, path).values(title="Once")
    first, second = tab.post(path, values), tab.post(path, values)
    assert first["Location"] == second["Location"]
    assert second["Location"].count(tab.prefix) == lms.course.decks.count() == 1
    assert Client(enforce_csrf_checks=True).post(path, values).status_code == 403

    tab = Tab(lms.launch(lms.picker_claims()))
    values = form_with("choice", tab.get("/lms/choose/").text, "/").values(choice="through-the-origin")
    first, second = tab.post("/lms/choose/", values), tab.post("/lms/choose/", values)
    assert 'name="JWT"' in second.text
    assert (first.text, first["Content-Security-Policy"]) == (second.text, second["Content-Security-Policy"])


def test_a_script_gets_its_verdict_and_typed_text_stays_as_typed(lms):
    question, tab = lms.assign().answer("ada", 0), lms.open("ada", item=lms.item)
    path, script = f"/questions/{question.pk}/", {"HX-Request": "true"}
    assert "<math" in tab.post(f"{path}preview/slope/", {"slope": "1/2"}, headers=script).text
    assert 'data-verdict="invalid"' in tab.post(path, {"slope": "/2"}, headers=script).text
    page = tab.get(path)
    assert 'value="/2"' in page.text
    assert 'data-answer="/2"' in page.text
    assert int(page["Content-Length"]) == len(page.content)


def test_a_message_shows_once(lms):
    tab = lms.open("ada")
    assert "has not yet chosen" in tab.landing.text
    assert "has not yet chosen" not in tab.get(tab.path).text


def test_a_launch_reaches_no_other_course_and_nothing_of_the_account(lms):
    lms.open("teacher", INSTRUCTOR, context="physics")
    lms.assign()
    User.objects.update(is_admin=True, can_teach=True)
    tab = lms.open("teacher", INSTRUCTOR, context="physics")
    assert tab.get("/")["Location"] == f"{tab.prefix}/courses/{course_of('physics').pk}/"
    for path in f"/courses/{lms.course.pk}/", f"/problem-sets/{lms.set.pk}/edit/", f"/courses/{lms.course.pk}/lms/":
        assert tab.get(path).status_code == 404, path
    own = ["/accounts/me/", "/accounts/password_change/", "/accounts/", "/accounts/login/", "/api/v1/courses"]
    for path in *own, "/platforms/", "/courses/new/", "/join/code/", "/invitations/code/", "/lti/login":
        assert tab.get(path).status_code == tab.post(path).status_code == 403, path
    assert Client().get(f"/courses/{course_of('physics').pk}/").status_code == 302


def test_a_link_for_somebody_else_does_not_carry_the_token(lms):
    tab, course_id = lms.open("teacher", INSTRUCTOR), lms.member("teacher").course_id
    page = tab.post(f"/courses/{course_id}/join-link/", {"action": "new"}, follow=True)
    assert re.search(r'value="http://127.0.0.1:8000/join/[\w-]+/"', page.text)


def test_a_visit_and_a_sign_in_in_one_browser_leave_each_other_alone(lms, person):
    admin, tab = person("admin", is_admin=True), lms.open("ada", name="Ada King")
    assert "Ada King" in admin.get(tab.prefix + tab.path).text
    assert admin.get(f"{tab.prefix}/accounts/").status_code == 403
    assert admin.get("/accounts/").status_code == 200


def test_an_address_that_is_on_show_is_of_no_use_in_another_browser(lms):
    browser = Client(headers=WINDOW)
    start = browser.post("/lti/launch", lms.begin(lms.claims("ada", LEARNER), browser))["Location"]
    assert browser.get(start, follow=True).status_code == 200
    assert Client().get(start).status_code == 403

    framed = lms.open("ada")
    assert framed.get(framed.path, headers=FRAME).status_code == 200
    assert framed.get(framed.path, headers=WINDOW | {"Sec-Fetch-Site": "none"}).status_code == 403
    new_tab = browser.get(framed.prefix + framed.path, headers={"Sec-Fetch-Site": "same-origin"})["Location"]
    assert (browser.get(new_tab).status_code, Client().get(new_tab).status_code) == (200, 403)
    assert framed.get(framed.path, headers=FRAME).status_code == 200


def test_a_visit_ends_after_twelve_hours_or_with_its_deployment(lms, later):
    tab = lms.open("ada")
    later(hours=12, seconds=1)
    assert "has expired" in tab.get(tab.path).text
    reply = tab.post(tab.path, headers={"HX-Request": "true"})
    assert (reply.status_code, reply["Content-Type"]) == (403, "text/plain; charset=utf-8")
    tab = lms.open("ada")
    lms.platform.deployments.all().delete()
    assert tab.get(tab.path).status_code == 403


def test_fact_26_only_launched_pages_may_be_framed(lms, settings):
    settings.FRAME_ANCESTORS = ["https://lms.test"]
    tab = lms.open("ada")
    for reply in tab.landing, tab.get("/missing/"), Client().get("/lti/login"):
        assert "X-Frame-Options" not in reply
        assert "frame-ancestors https://lms.test" in reply["Content-Security-Policy"]
        assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in Client().get("/learn/")["Content-Security-Policy"]


def test_a_page_is_attached_and_seen_by_its_marker_within_a_visit(lms):
    lms.assign().set.items.update(justification="Why?")
    Question.objects.all().delete()
    question, tab = lms.answer("ada", 1), lms.open("ada", item=lms.item)
    tab.post(f"/questions/{question.pk}/", {"_file-justification": SimpleUploadedFile("work", photograph())})
    marker = lms.open("teacher", INSTRUCTOR, item=lms.item)
    for who, path in (tab, f"/questions/{question.pk}/"), (marker, f"/items/{question.item_id}/marking/"):
        (address,) = re.findall(r'<img src="([^"]*)" alt="Attached', who.get(path).text)
        assert address.startswith(who.prefix)
        assert who.get(address)["Content-Type"] == "image/jpeg"

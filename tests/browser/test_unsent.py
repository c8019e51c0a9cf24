"""Typed text and the clock, over a network that is really cut."""

from base64 import b64decode

import pytest
from playwright.sync_api import Error, expect

from tests.lti.mock_lms import INSTRUCTOR, LEARNER
from tests.lti.real import mock_for, register
from tests.oracles import right_answers
from tests.support.chromium import blocking_third_parties, find_chromium
from tests.support.pages import check_page, press
from tests.support.proxy import ProxiedSite
from tests.support.servers import eventually


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with ProxiedSite(tmp_path_factory.mktemp("site") / "data") as site:
        yield site


class Exam:
    """Two questions of 12 points, which the first student has begun."""

    def __init__(self, site, visit):
        self.site, self.person = site, site.students[0]
        self.path = f"/problem-sets/{site.publish(['best-slope'] * 2, kind='exam', minutes=20)}"
        site.api(self.person, f"{self.path}/start", {})
        self.first, _ = site.api(self.person, f"{self.path}/questions")["items"]
        self.work = f"{self.path}/students/{self.person['username']}"
        self.page = self.open(visit(site, self.person))

    def open(self, page):
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(self.first["url"])
        return page

    def type_unsaved(self, text):
        with self.site.proxy.failing():
            self.page.locator("[name=slope]").fill(text)
            expect(self.page.locator("#draft")).to_contain_text("kept in this browser")
            browser = self.page.context
            self.page.close()
            self.page = browser.new_page()
            self.page.on("dialog", lambda dialog: dialog.accept())

    def draft(self):
        return self.site.api(self.person, f"/questions/{self.first['id']}/score")["draft"]

    def answers(self, part):
        answers = self.site.api(self.site.instructor, self.work)["questions"][0]["answers"]
        return [each["text"] for each in answers if each["part"] == part]


@pytest.fixture
def exam(demo, visit):
    return Exam(demo, visit)


def test_text_typed_with_the_network_cut_is_handed_in_and_the_hand_in_waits_for_it(demo, exam):
    overview = exam.page.context.new_page()
    overview.on("dialog", lambda dialog: dialog.accept())
    overview.goto(f"{exam.path}/")
    with demo.proxy.failing():
        exam.page.locator("[name=slope]").fill(right_answers(exam.first)["slope"])
        exam.page.get_by_role("link", name="Next question").click()
        exam.page.close()
        press(overview, "Hand in")
        expect(overview.get_by_role("alert").last).to_contain_text("Not handed in")
        expect(overview.locator("#unsent")).to_contain_text("Not saved yet: Set: Best slope, part (c)")
        check_page(overview)
    press(overview, "Hand in")
    expect(overview.get_by_text("Your exam is handed in.")).to_be_visible()
    eventually(lambda: demo.api(demo.instructor, exam.work)["points"] == 3)


def test_the_next_person_at_the_computer_can_neither_read_nor_send_it(demo, exam):
    def sign_in(person):
        exam.page.context.clear_cookies()
        exam.page.goto("/accounts/login/")
        exam.page.get_by_label("Username").fill(person["username"])
        exam.page.get_by_label("Password").fill(person["password"])
        press(exam.page, "Sign in")
        exam.page.wait_for_url("/", wait_until="networkidle")

    exam.type_unsaved("31415/9")
    sign_in(demo.students[1])
    (kept,) = exam.page.evaluate("Object.values(localStorage)")
    assert b"31415" not in exam.page.content().encode() + b64decode(kept)
    assert exam.draft() == {}
    sign_in(exam.person)
    eventually(lambda: exam.draft() == {"slope": "31415/9"})
    exam.page.wait_for_function("() => !localStorage.length")


def test_text_that_waited_gives_way_to_a_correction_and_says_so(demo, exam):
    exam.type_unsaved("11")
    demo.api(exam.person, f"/questions/{exam.first['id']}/submissions", {"answers": {"slope": "22"}})
    exam.page.goto(exam.first["url"])
    expect(exam.page.locator("#unsent")).to_contain_text("changed in another tab or on another device")
    expect(exam.page.locator("[name=slope]")).to_have_value("22")
    assert exam.draft() == {}
    press(exam.page, "Use this instead")
    expect(exam.page.locator("#draft")).to_have_text("Draft saved")
    expect(exam.page.locator("[name=slope]")).to_have_value("11")
    assert exam.draft() == {"slope": "11"}


def test_text_that_arrives_after_the_end_is_shown_as_not_counted_until_dismissed(demo, exam):
    exam.type_unsaved("27182")
    demo.api(exam.person, f"{exam.path}/hand-in", {})
    for path in "/", f"{exam.path}/":
        exam.page.goto(path)
        expect(exam.page.locator("#unsent")).to_contain_text("Not counted")
        expect(exam.page.locator("#unsent .written")).to_have_text("27182")
    press(exam.page, "Dismiss")
    exam.page.wait_for_function("() => !localStorage.length")


def test_with_replies_lost_the_last_answer_is_the_last_one_stored(demo, exam):
    def submit(text):
        exam.page.locator("[name=slope]").fill(text)
        press(exam.page, "Submit")

    with demo.proxy.failing("replies"):
        for text in "100", "1":
            with exam.page.expect_event("requestfailed", lambda request: request.url == exam.first["url"]):
                submit(text)
            expect(exam.page.locator("#problem")).to_contain_text("Not saved")
    submit("100")
    expect(exam.page.locator("[data-verdict]")).to_have_attribute("data-answer", "100")
    assert exam.answers("slope") == ["100", "1", "100"]
    expect(exam.page.locator("#unsent")).to_be_empty()


def test_an_old_tab_replaces_only_what_was_typed_in_it(exam):
    old, new = exam.page, exam.open(exam.page.context.new_page())
    for tab, text in (old, "5"), (new, "6"):
        tab.locator("[name=slope]").fill(text)
        expect(tab.locator("#draft")).to_have_text("Draft saved")
        press(tab, "Submit")
        expect(tab.locator("[data-verdict]")).to_have_attribute("data-answer", text)
    old.locator("[name=risk]").fill("7")
    press(old, "Submit")
    expect(old.locator("#overtaken")).to_contain_text("Part (c) was changed")
    expect(old.locator("[name=slope]")).to_have_value("6")
    assert (exam.answers("slope"), exam.answers("risk")) == (["5", "6"], ["7"])
    new.locator("[name=risk]").fill("8")
    press(new, "Submit")
    expect(new.locator("#feedback-risk [data-verdict]")).to_have_attribute("data-answer", "8")
    expect(new.locator("#overtaken")).to_be_hidden()


def test_the_clock_asks_before_it_says_that_time_is_up(demo, exam):
    page, warning = exam.page, exam.page.locator("#time-warning")
    page.clock.install()
    page.reload()
    warning.evaluate("box => new MutationObserver(() => (window.said += box.textContent)).observe(box, {childList: 1})")
    demo.api(demo.instructor, exam.work, {"extra_minutes": 10}, method="PATCH")
    page.clock.fast_forward("20:01")
    expect(page.get_by_role("timer")).to_contain_text("29:")
    assert "Time is up" not in page.evaluate("`${window.said}`")
    with demo.proxy.failing():
        page.clock.fast_forward("30:01")
        expect(warning).to_contain_text("could not be asked")
    demo.api(exam.person, f"{exam.path}/hand-in", {})
    page.clock.fast_forward("00:06")
    expect(warning).to_have_text("Time is up. What was saved is handed in.")


def test_what_was_typed_after_the_end_is_saved_again_when_time_is_added(demo, exam):
    page = exam.page
    page.clock.install()
    page.reload()
    demo.sql("UPDATE problemsets_assignment SET started_at = datetime(started_at, '-21 minutes')")
    page.clock.fast_forward("21:00")
    expect(page.locator("#time-warning")).to_contain_text("Time is up")
    page.locator("[name=slope]").fill("44")
    expect(page.locator("#draft")).to_have_text("Saved, too late to count")
    demo.api(demo.instructor, exam.work, {"extra_minutes": 10}, method="PATCH")
    page.clock.fast_forward("01:01")
    expect(page.locator("#draft")).to_have_text("Draft saved")
    expect(page.locator("#answered")).to_have_text("1 of 4 parts answered")


@pytest.fixture
def browser(chromium, need, tmp_path):
    errors = []
    with blocking_third_parties(chromium.browser_type, need(find_chromium(), "Chromium"), tmp_path) as context:
        context.on("weberror", lambda error: errors.append(error))
        context.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        yield context
    assert not errors


def test_a_new_launch_sends_the_text_from_a_frame_that_is_denied_storage(demo, browser):
    def launch(sub, role):
        page = browser.new_page()
        page.goto(lms.page_url(lms.claims(sub, role), "frame"))
        return page, page.frame_locator("#tool")

    with mock_for(demo) as lms:
        register(demo, **lms.details, deployment_id="d1")
        _, teacher = launch("teacher", INSTRUCTOR)
        teacher.locator("input[value=through-the-origin]").check()
        teacher.get_by_role("button", name="Use this").click()
        expect(teacher.get_by_role("heading", name="Scores in the LMS")).to_be_visible()

        page, inside = launch("ada", LEARNER)
        inside.locator("ol.rows a").first.click()
        expect(inside.locator("#draft")).to_be_attached()
        page.frames[-1].wait_for_load_state()
        with pytest.raises(Error, match="denied"):
            page.frames[-1].evaluate("localStorage.length")
        with demo.proxy.failing():
            inside.locator(".answer input").first.fill("16180")
            expect(inside.locator("#draft")).to_contain_text("kept in this browser")
            page.close()
            assert "16180" not in str(demo.sql("SELECT answers FROM grading_draft"))
        _, inside = launch("ada", LEARNER)
        eventually(lambda: "16180" in str(demo.sql("SELECT answers FROM grading_draft")))

"""Cards and practice. The server runs in this process, so that a test can move its clock."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from lossquiz.accounts.models import User
from lossquiz.courses.services import create_course
from lossquiz.study.cards.services import create_deck, save_card
from lossquiz.study.practice.tickets import Ticket
from tests.oracles import right_answers
from tests.support.pages import check_both_looks, check_weight

ADA = {"username": "ada", "password": "a long enough password"}
ZONE = ZoneInfo("America/Chicago")


@pytest.fixture(scope="module", autouse=True)
def _product_in_process():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Django takes Playwright's event loop for a server's
        # The test server would answer for static files itself, and knows nothing of their digests.
        patch.setattr("django.contrib.staticfiles.handlers.StaticFilesHandler._should_handle", lambda *_: False)
        yield


@pytest.fixture
def deck(live_server):
    ada = User.objects.create_superuser(**ADA, name="Ada")
    deck = create_deck(ada, create_course(ada, "Risk", ZONE.key).pk, "Week 1")
    save_card(ada, deck.name, None, "Which centre resists an outlier?", "The median", "", "")
    return deck


def test_a_reviewed_card_comes_due_on_the_day_that_its_button_promised(live_server, visit, deck, time_machine):
    evening = datetime.now(ZONE).replace(hour=21, minute=0)
    time_machine.move_to(evening)
    page, study = visit(live_server, ADA), f"/cards/{deck.name}/study/"
    page.goto(study)
    expect(page.get_by_text("The median")).to_be_hidden()
    expect(page.get_by_text("Show the answer")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator(".back")).to_be_focused()
    check_both_looks(page)
    days = int(re.search(r"(\d+) days", page.get_by_role("button", name="Easy").inner_text())[1])
    page.keyboard.press("4")
    day = evening + timedelta(days)
    expect(page.get_by_text(f"Your next card is due on {day:%a} {day.day} {day:%b %Y}.")).to_be_visible()

    time_machine.move_to((day - timedelta(1)).replace(hour=23, minute=58))
    page.goto(study)
    expect(page.get_by_text("Your next card is due in 2 min.").or_(page.get_by_text("due in 1 min"))).to_be_visible()
    time_machine.move_to(day.replace(hour=0, minute=1))
    page.goto("/cards/")
    expect(page.get_by_role("listitem").filter(has_text="Week 1")).to_contain_text("1 due")
    page.get_by_role("link", name="Study Week 1").click()
    expect(page.get_by_text("Which centre resists an outlier?")).to_be_visible()


def test_a_visitor_types_a_formula_and_turns_a_card_without_javascript(live_server, visit):
    page = visit(live_server, java_script_enabled=False)
    page.goto("/cards/constant-model-squared-loss/study/")
    page.get_by_label("Your answer").fill("mean((h - y_i)^2)")
    page.keyboard.press("Enter")
    expect(page.locator("[data-verdict=correct]")).to_be_visible()
    page.get_by_role("link", name="Next card").click()
    page.get_by_text("Show the answer").click()
    page.get_by_role("button", name="Good").click()
    expect(page.get_by_text("6 to go")).to_be_visible()


def test_an_instructor_previews_and_imports_cards(live_server, visit, deck):
    page = visit(live_server, ADA)
    page.goto(f"/cards/{deck.name}/import/")
    text = "#html:true\nSlope of \\(x^3\\)<img src=x onerror=go()><script>go()</script>\t\\(3x^2\\)"
    page.get_by_label("Or choose a text file").set_input_files(
        {"name": "deck.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("its picture or sound is left out")).to_be_visible()
    check_both_looks(page)
    page.get_by_role("button", name="Add to the deck").click()
    expect(page.get_by_role("status")).to_contain_text("Added 1 card")
    check_both_looks(page)


@pytest.mark.parametrize("scripts", [True, False], ids=["with JavaScript", "without"])
def test_a_visitor_takes_a_hint_answers_and_goes_on(live_server, visit, scripts):
    page = visit(live_server, java_script_enabled=scripts)
    page.goto("/practice/next/?family=best-slope")
    answers, first = right_answers(Ticket.read(page.url.split("/")[-2]).question), page.url
    page.locator("[name=slope]").fill("1000")
    page.get_by_role("button", name="Show a hint").click()
    expect(page.get_by_text("Hint 1.")).to_be_visible()
    page.locator("[name=slope]").press("Enter")
    expect(page.locator("[data-verdict=incorrect] a")).to_have_attribute("href", re.compile("^/learn/"))
    for part, answer in answers.items():
        page.locator(f"[name={part}]").fill(answer)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Worked solution")).to_be_visible()
    if scripts:
        check_weight(page, live_server)
        check_both_looks(page)
    page.get_by_role("link", name="Next question").click()
    expect(page.locator("[name=slope]")).to_be_empty()
    assert page.url != first


def test_the_open_pages_are_light_and_accessible(live_server, visit):
    page = visit(live_server)
    for path in "/cards/", "/cards/absolute-loss/study/", "/practice/":
        page.goto(path)
        check_weight(page, live_server)
        check_both_looks(page)

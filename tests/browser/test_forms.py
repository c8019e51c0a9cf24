"""What all forms share: a double click acts once, and text with maths has a preview."""

from playwright.sync_api import expect

from tests.support.pages import check_page, follow, press


def click_twice(page, name):
    """The second click comes after the server has acted, and before the page has heard."""
    slow = {"offline": False, "latency": 500, "downloadThroughput": -1, "uploadThroughput": -1}
    line = page.context.new_cdp_session(page)
    line.send("Network.emulateNetworkConditions", slow)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    with page.expect_event("load"):
        page.get_by_role("button", name=name).evaluate("it => { it.click(); setTimeout(() => it.click(), 300); }")
    line.detach()
    assert len(posts) == 2


def test_double_clicks_sign_in_and_make_one_deck_whose_cards_have_a_preview(demo, visit):
    page = visit(demo, viewport={"width": 375, "height": 800})
    page.goto(f"/courses/{demo.course}/decks/")
    page.get_by_label("Username").fill(demo.instructor["username"])
    page.get_by_label("Password").fill(demo.instructor["password"])
    click_twice(page, "Sign in")
    page.get_by_label("Title").fill("Once")
    click_twice(page, "Create the deck")
    assert demo.sql("SELECT count(*) FROM cards_coursedeck WHERE title = 'Once'") == [(1,)]

    follow(page, "Add a card")
    preview = page.locator(".preview").first
    page.get_by_label("Front").fill("Is 2*3*4 $w^$?")
    expect(preview).to_contain_text("Is 2*3*4 $w^$?")
    expect(preview).to_contain_text("Check its braces")
    page.get_by_label("Front").fill("Is $5 or $6 nearer $w^2$?")
    expect(preview.locator("math")).to_have_count(1)
    check_page(page)
    page.get_by_label("Back").fill("$6")
    press(page, "Save")
    expect(page.get_by_text("Is $5 or $6 nearer")).to_be_visible()

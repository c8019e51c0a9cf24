import pytest
from playwright.sync_api import expect, sync_playwright

from tests.oracles import right_answers
from tests.support.chromium import find_chromium
from tests.support.servers import Site

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def chromium(need):
    program = need(find_chromium("chromium-headless-shell"), "Chromium")  # whose windows cost a third as much
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium):
    """Opens a site in a browser of its own, signed in if a person is given. A script error fails the test."""
    contexts, errors = [], []

    def opened(site, person=None, **options):
        contexts.append(chromium.new_context(base_url=site.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        if person:
            page.goto("/accounts/login/")
            page.get_by_label("Username").fill(person["username"])
            page.get_by_label("Password").fill(person["password"])
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url("/")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site") / "data") as site:
        yield site


@pytest.fixture
def answering(demo, visit):
    def opened(family, **options):
        (question,) = demo.questions(demo.students[0], demo.publish([family]))
        page = visit(demo, demo.students[0], **options)
        page.goto(question["url"])
        return page, right_answers(question)

    return opened

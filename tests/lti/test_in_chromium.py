"""From an LMS's page to its gradebook, in Chromium with third-party cookies blocked."""

import subprocess
from pathlib import Path
from urllib.parse import urlencode

import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from tests.lti.mock_lms import INSTRUCTOR, LEARNER
from tests.lti.real import lti, mock_for, register
from tests.support.chromium import blocking_third_parties, find_chromium
from tests.support.pages import check_both_looks
from tests.support.servers import Server, Site, clean_environment, eventually, free_port

EDX_PYTHON = Path(__file__).parents[2] / ".venv-edx" / "bin" / "python"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("tool") / "data", students=0) as site:
        yield site


@pytest.fixture(scope="module")
def mock(tool):
    with mock_for(tool) as lms:
        register(tool, **lms.details, deployment_id="d1")
        yield lms


@pytest.fixture(scope="module")
def browser(need, tmp_path_factory):
    program, profile = need(find_chromium(), "Chromium"), tmp_path_factory.mktemp("profile")
    with sync_playwright() as playwright, blocking_third_parties(playwright.chromium, program, profile) as context:
        yield context


@pytest.fixture
def page(browser):
    errors, opened = [], browser.new_page()
    opened.on("pageerror", lambda error: errors.append(error))
    opened.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    yield opened
    opened.close()
    assert not errors


def framed(page, url):
    page.goto(url)
    return page.frame_locator("#tool")


def in_new_window(page, url):
    with page.context.expect_page() as opened:
        framed(page, url).get_by_role("link", name="Open in a new window").click()
    return opened.value


def build_a_set(inside):
    """From the picker, through the builder and back."""
    inside.get_by_role("link", name="Build a problem set").click()
    inside.get_by_label("Title").fill("Slopes")
    inside.get_by_role("button", name="Choose questions").click()
    inside.locator("details:has(button[value=best-slope])").evaluate("topic => topic.open = true")
    inside.locator("button[value=best-slope]").click()
    expect(inside.get_by_role("link", name="Continue with 1 question")).to_be_visible()
    inside.get_by_role("link", name="Back to choosing").click()
    inside.get_by_role("radio", name="Slopes").check()


def answer_the_slope(inside):
    """Gets one part in four right, from the readings on the page."""
    inside.locator("ol.rows a").first.click()
    expect(inside.locator("#answers")).to_be_visible()
    x, y = (row.locator("td").all_inner_texts() for row in inside.locator("table.data tr:has(td)").all()[-2:])
    products = " + ".join(f"({a})*({b})" for a, b in zip(x, y, strict=True))
    inside.locator("#part-slope").fill(f"({products}) / ({' + '.join(f'({a})^2' for a in x)})")
    expect(inside.locator("#reading-slope math")).to_be_visible()
    inside.get_by_role("button", name="Submit").click()
    expect(inside.locator("#feedback-slope [data-verdict=correct]")).to_be_visible()


def test_fact_25_the_whole_way_in_a_frame_by_platform_storage(page, mock):
    inside = framed(page, mock.page_url(mock.picker_claims(), "frame"))
    build_a_set(inside)
    can_keep_cookies = "() => { document.cookie = 'a=1; SameSite=None; Secure'; return document.cookie !== '' }"
    assert not inside.locator("body").evaluate(can_keep_cookies)
    inside.get_by_role("button", name="Add to the LMS").click()
    expect(inside.get_by_text("Added: Slopes")).to_be_visible()

    answer_the_slope(framed(page, mock.page_url(mock.claims("ada", LEARNER, item=mock.items[0]), "frame")))
    assert eventually(lambda: mock.gradebook) == {("maths.week-1", "ada"): (2.5, 10)}
    assert int(page.locator("#tool").get_attribute("height")) >= 600


@pytest.mark.parametrize("storage", ["parent", "old"])
def test_fact_25_other_kinds_of_platform_storage(page, mock, storage):
    inside = framed(page, mock.page_url(mock.claims("ada", LEARNER, context="physics"), storage))
    expect(inside.get_by_role("heading", name="Physics")).to_be_visible()


def test_without_the_named_frame_the_parent_keeps_the_state_on_a_host_of_its_own(page, mock):
    """As in Canvas's editor, whose page is on the school's host and not on that of the authorisation address."""
    url = mock.page_url(mock.claims("ada", LEARNER, context="physics"), "parent")
    inside = framed(page, url.replace("//localhost", "//school.localhost", 1))
    expect(inside.get_by_role("heading", name="Physics")).to_be_visible()


@pytest.mark.parametrize("storage", [None, "silent"])
def test_fact_25_without_storage_a_new_window_opens_with_the_hint_unspent(page, mock, storage):
    window = in_new_window(page, mock.page_url(mock.claims("ada", LEARNER, context="physics"), storage))
    expect(window.get_by_role("heading", name="Physics")).to_be_visible()
    assert requests.get(window.url, timeout=30).status_code == 403
    window.close()


def test_storage_that_does_not_know_the_launch_grants_nothing(page, mock):
    inside = framed(page, mock.page_url(mock.claims("ada", LEARNER), "forgetful"))
    expect(inside.get_by_text("belongs to another browser")).to_be_visible()


def test_the_instructors_pages_are_accessible(page, mock, tool):
    mock.rosters["art"] = [{"user_id": "ada", "roles": [LEARNER], "name": "Ada King"}]
    page.goto(f"{tool.url}/lti/login?{urlencode(mock.login(mock.claims('teacher', INSTRUCTOR, context='art')))}")
    page.locator("input[value=through-the-origin]").check()
    check_both_looks(page)
    page.get_by_role("button", name="Use this").click()
    expect(page.get_by_role("heading", name="Scores in the LMS")).to_be_visible()
    check_both_looks(page)
    page.get_by_role("link", name="LMS", exact=True).click()
    expect(page.get_by_role("heading", name="Roster")).to_be_visible()
    check_both_looks(page)


def test_registration_in_a_frame_ends_with_the_message_that_closes_it(page, tool):
    with mock_for(tool) as lms:
        invitation = lti(tool, "invite", "Framed", "--private-address", lms.url).stdout.strip()
        address = f"{invitation}&{urlencode({'openid_configuration': f'{lms.url}/configuration'})}"
        inside = framed(page, f"{lms.url}/page?{urlencode({'tool': address, 'mode': 'silent'})}")
        page.evaluate("addEventListener('message', ({data}) => document.title = data.subject)")
        inside.get_by_role("button", name="Finish").click()
        expect(page).to_have_title("org.imsglobal.lti.close")


@pytest.fixture
def edx(need, tool, tmp_path):
    """Two blocks, each with its own client, registered as one site."""
    need(EDX_PYTHON.exists(), "Open edX's platform, which `make test` sets up,")
    port = free_port()
    command, url = (
        [EDX_PYTHON, Path(__file__).parent / "open_edx" / "host.py", port, tool.url, tmp_path],
        f"http://localhost:{port}",
    )
    with Server(command, env=clean_environment(PYTHONPATH=""), stdout=subprocess.PIPE) as server:
        assert server.process.stdout.readline() == b"Ready\n"
        grouping = {}
        for block in "declarative", "programmatic":
            given = requests.get(f"{url}/details/{block}", timeout=30).json()
            ends = {
                "auth_url": given["oidc_callback"],
                "token_url": given["token_url"],
                "keys_url": given["keyset_url"],
            }
            ids = {"issuer": url, "client_id": given["client_id"], "deployment_id": given["deployment_id"]}
            grouping = {"same_site_as": register(tool, **ids, **ends, **grouping).split()[3].rstrip(".")}
        yield url


def test_open_edx_from_deep_linking_to_its_gradebook(page, edx):
    def gradebook_has(expected):
        eventually(lambda: requests.get(f"{edx}/gradebook", timeout=30).json() == expected)

    picker = in_new_window(page, f"{edx}/units/declarative/teacher?pick")
    build_a_set(picker)
    picker.get_by_role("button", name="Add to the LMS").click()
    expect(picker.get_by_text("successfully saved")).to_be_visible()
    answer_the_slope(in_new_window(page, f"{edx}/units/declarative/ada"))
    gradebook_has({"declarative ada": 25})

    # A second block, with no deep link and no column, in the same course.
    teacher = in_new_window(page, f"{edx}/units/programmatic/teacher")
    teacher.get_by_role("radio", name="Slopes").check()
    teacher.get_by_role("button", name="Use this").click()
    teacher.get_by_role("button", name="Add a column").click()
    expect(teacher.locator("form .rows .name")).to_have_count(3)  # two are known only from the roster
    gradebook_has({"declarative ada": 25, "programmatic ada": 25})

    # The total doubles. Those who did nothing still get nothing.
    teacher.get_by_role("link", name="Edit", exact=True).click()
    teacher.get_by_role("button", name="Add questions").click()
    teacher.locator("details:has(button[value=best-constant])").evaluate("topic => topic.open = true")
    teacher.locator("button[value=best-constant]").click()
    teacher.get_by_role("button", name="Make the change").click()
    gradebook_has({"declarative ada": 12.5, "programmatic ada": 12.5})

    moderator = in_new_window(page, f"{edx}/units/declarative/bob?role=Community TA")
    expect(moderator.get_by_role("heading", name="Slopes")).to_be_visible()
    expect(moderator.get_by_text("trying this as a student")).to_have_count(0)

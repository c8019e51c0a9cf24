import pytest
import requests
from playwright.sync_api import expect

from tests.support.pages import check_page
from tests.support.proofs import BY_CENTRING, BY_EXPANDING, DOCUMENT, LEAP, STOPPED_FALSE
from tests.support.servers import eventually

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 375, "height": 700}}


@pytest.fixture(scope="module")
def proofs(demo):
    headers = {"Authorization": f"Bearer {demo.instructor['token']}"}
    url = f"{demo.url}/api/v1/courses/{demo.course}/text"
    test = requests.post(url, files={"file": DOCUMENT}, headers=headers, timeout=60).json()
    eventually(lambda: demo.api(demo.instructor, f"/self-tests/{test['id']}")["state"] != "running")
    own = demo.api(demo.instructor, f"/courses/{demo.course}/own-questions")["items"]
    return demo.publish([each["family"] for each in own if each["name"] == "split-risk"], "Proofs")


def submit(page, part, marks):
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(f"#feedback-{part} [data-marks]")).to_have_attribute("data-marks", marks)


def test_on_a_phone_a_working_is_stopped_at_a_leap_and_a_false_line_and_finished_by_two_routes(demo, visit):
    student = demo.students[0]
    item = {"family": "split-the-risk", "level": 1, "options": {"target": "plain readings"}, "points": 12}
    first, second = demo.questions(student, demo.publish([], "Split", items=[item, item]))
    page = visit(demo, student, **PHONE)
    page.goto(first["url"])
    line, rows = (lambda number: page.get_by_label(f"Line {number}", exact=True)), page.locator(".rows-of-work > li")

    line(1).tap()
    page.get_by_role("button", name="equals").tap()
    page.keyboard.type("var(y) + ")
    page.get_by_role("button", name="brackets").tap()
    page.keyboard.type("h - ")
    page.locator('.keypad [data-before="ybar"]').tap()
    page.keyboard.press("End")
    page.get_by_role("button", name="squared").tap()
    expect(line(1)).to_have_value(f" {LEAP[0]}")
    expect(rows.locator(".typeset math")).to_have_count(1)
    submit(page, "split", ">")
    expect(page.locator("#feedback-split")).to_contain_text("3 attempts left")

    line(1).fill(STOPPED_FALSE[0])
    line(1).press("Shift+Enter")
    expect(line(2)).to_have_value(STOPPED_FALSE[0])
    line(2).fill(STOPPED_FALSE[1])
    submit(page, "split", "+x")
    expect(rows.nth(1).get_by_role("img")).to_have_accessible_name("Does not hold.")
    check_page(page)

    line(2).fill(BY_EXPANDING[1])
    expect(rows.locator(".mark")).to_have_text(["✓", ""])
    for typed in BY_EXPANDING[2:]:
        page.keyboard.press("Enter")
        page.keyboard.insert_text(typed)
    expect(page.locator("#draft")).to_contain_text("saved")
    page.reload()
    expect(line(5)).to_have_value(BY_EXPANDING[4])
    submit(page, "split", "+++++")
    assert float(demo.points(student, "Split")) == 7.2  # three fifths of 12, beside two parts that weigh 1

    page.goto(second["url"])
    line(1).fill("\n".join(BY_CENTRING))
    submit(page, "split", "+++++")
    assert float(demo.points(student, "Split")) == 14.4


def test_a_pasted_working_takes_another_route_and_blocks_go_by_mouse_and_keyboard(demo, visit, proofs):
    student = demo.students[1]
    page = visit(demo, student)
    page.goto(demo.questions(student, proofs)[0]["url"])
    page.get_by_label("Line 1", exact=True).fill("\n".join(BY_CENTRING))
    expect(page.locator(".rows-of-work .typeset math")).to_have_count(5)

    def block(text):
        return page.locator(".blocks li").filter(has_text=text)

    block("mean is best").click()
    block("never negative").get_by_role("button", name="Add").press("Enter")
    block("flat point").click()
    block("flat point").get_by_role("button", name="Remove").click()
    block("never negative").get_by_role("button", name="up").press("Enter")
    expect(block("never negative").get_by_role("button", name="up")).to_be_focused()
    block("it is 0").drag_to(block("never negative"), target_position={"x": 20, "y": 2})
    expect(page.locator(".blocks ol li")).to_contain_text(["it is 0", "never negative", "mean is best"])
    submit(page, "why", "++x")
    expect(block("mean is best")).to_have_attribute("data-mark", "x")
    check_page(page)
    assert 6 < float(demo.points(student, "Proofs")) < 12

import pytest
from playwright.sync_api import expect

from tests.oracles import right_answers
from tests.support.pages import check_page

ALL_KINDS = ["loss-at-w", "risk-parabola", "derive-mean", "mean-balance", "construct-data", "read-scatter"]


def submit(page):
    page.get_by_role("button", name="Submit").click()


def test_the_reading_follows_the_typing_and_unreadable_text_stays(answering):
    page, _ = answering("risk-parabola")
    box, reading = page.locator("[name=formula]"), page.locator("#reading-formula")
    box.press_sequentially("(1+w)^2/4")
    expect(reading.locator("math mfrac")).to_be_visible()
    box.fill("(1+W")
    expect(reading.locator(".caution")).to_be_visible()
    submit(page)
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "invalid")
    expect(box).to_have_value("(1+W")


def test_a_question_can_be_answered_by_keyboard_alone(answering):
    page, answers = answering("loss-at-w")
    *typed, winner = answers.values()
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.name") == "residual":
            break
    for text in typed:
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Space" if winner == "a" else "ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator('[data-verdict="correct"]')).to_have_count(6)
    expect(page.get_by_role("button", name="Submit")).to_be_focused()


def test_answering_and_practice_work_without_javascript(answering):
    page, answers = answering("best-constant", java_script_enabled=False)
    page.locator("[name=constant]").fill(answers["constant"])
    submit(page)
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "correct")
    page.get_by_role("button", name="Another like this").click()
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_text("Worked solution")).to_be_visible()


def test_a_failed_submission_says_so_and_the_answer_outlives_a_new_sign_in(demo, answering):
    page, answers = answering("best-slope")
    box = page.locator("[name=slope]")
    box.fill(answers["slope"])
    page.context.set_offline(True)
    submit(page)
    expect(page.locator("#problem")).to_contain_text("Not saved")
    page.context.set_offline(False)
    page.context.clear_cookies(name="sessionid")
    submit(page)
    expect(page.locator("#problem")).to_contain_text("signed out")

    page.reload()
    page.get_by_label("Username").fill(demo.students[0]["username"])
    page.get_by_label("Password").fill(demo.students[0]["password"])
    page.keyboard.press("Enter")
    expect(box).to_have_value(answers["slope"])
    submit(page)
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "correct")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (340, "dark")])
def test_each_kind_of_part_passes_axe_with_its_feedback_and_solution(demo, visit, width, scheme):
    person = demo.students[1]
    page = visit(demo, person, viewport={"width": width, "height": 800}, color_scheme=scheme)
    for question in demo.questions(person, demo.publish(ALL_KINDS)):
        first, *_, last = (part["id"] for part in question["parts"])
        answers = {"answers": right_answers(question) | {first: "12345", last: "(("}}
        demo.api(person, f"/questions/{question['id']}/submissions", answers)
        demo.api(person, f"/questions/{question['id']}/hints", {})
        demo.api(person, f"/questions/{question['id']}/give-up", {})
        page.goto(question["url"])
        check_page(page)

from fractions import Fraction

import pytest
from playwright.sync_api import expect


def verdict_of(page, part):
    page.get_by_role("button", name="Submit").click()
    return expect(page.locator(f"#feedback-{part} [data-verdict]"))


def part_with(page, selector):
    """Its list item, its id and its box."""
    item = page.locator(".parts > li").filter(has=page.locator(selector)).first
    box = item.locator("[name]").first
    return item, box.get_attribute("name"), box


def place_of(svg, *values):
    """On the screen, from the ticks of the figure's axes."""
    svg.scroll_into_view_if_needed()
    frame, scales = svg.bounding_box(), [float(number) for number in svg.get_attribute("data-scales").split()]
    axes = zip(values, (scales[:4], scales[4:]), strict=False)
    x, y, *_ = [start + (value - low) / (high - low) * (end - start) for value, (low, high, start, end) in axes] + [12]
    return frame["x"] + x * frame["width"] / 400, frame["y"] + y * frame["width"] / 400


@pytest.mark.parametrize("family", ["mean-balance", "balance-residuals"])
def test_dragging_by_mouse_and_stepping_by_keyboard_answer_a_part(answering, family):
    page, answers = answering(family)
    item, id, box = part_with(page, ".dragging")
    wanted, svg = float(Fraction(answers[id])), item.locator("svg")
    page.mouse.move(*place_of(svg, *([2, 1] if family == "balance-residuals" else [1])))
    page.mouse.down()
    page.mouse.move(*place_of(svg, *([4, 4 * wanted] if family == "balance-residuals" else [wanted])), steps=3)
    page.mouse.up()
    verdict_of(page, id).to_have_attribute("data-verdict", "correct")

    slider, dragged = item.get_by_role("slider"), float(box.input_value())
    slider.press("ArrowRight")
    assert float(box.input_value()) == pytest.approx(dragged + float(slider.get_attribute("step")))


def test_a_finger_drags_the_ring_but_scrolling_past_changes_nothing(answering):
    page, _ = answering("mean-balance", has_touch=True, viewport={"width": 375, "height": 700})
    item, _, box = part_with(page, ".dragging")
    screen = page.context.new_cdp_session(page)

    def swipe(x, y, dx, dy):
        for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            point = {"x": x + share * dx, "y": y + share * dy}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    item.locator("svg").evaluate("svg => svg.scrollIntoView({block: 'center'})")
    grip = item.locator(".grip").bounding_box()
    swipe(grip["x"] + 5, grip["y"] + 5, 100, 0)
    expect(box).not_to_have_value("")
    dragged = box.input_value()
    swipe(grip["x"] + 220, grip["y"] + 30, 0, -100)
    expect(box).to_have_value(dragged)


def test_items_are_ordered_with_their_arrows(answering):
    page, answers = answering("compare-misses")
    item, id, box = part_with(page, ".ordering")
    wanted = answers[id].upper().split(", ")
    for letter in reversed(wanted):
        for _ in wanted:
            item.get_by_role("button", name=f"Move {letter} up").click()
    expect(box).to_have_value(", ".join(wanted))
    verdict_of(page, id).to_have_attribute("data-verdict", "correct")


def test_several_options_are_ticked_and_a_hint_leaves_them_alone(answering):
    page, answers = answering("mean-balance")
    item, id, _ = part_with(page, "[type=checkbox]")
    for letter in answers[id].split(", "):
        item.locator(f"[value={letter}]").check()
    page.get_by_role("button", name="Show a hint").click()
    expect(page.locator(".hint")).to_have_count(1)
    verdict_of(page, id).to_have_attribute("data-verdict", "correct")


def test_leaving_unsent_answers_asks_first(answering):
    page, _ = answering("best-slope")
    asked, here = [], page.url
    page.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.dismiss())
    page.locator("[name=slope]").fill("2")
    page.get_by_role("link", name="Back to the problem set").click()
    assert (len(asked), page.url) == (1, here)


def test_a_preview_comes_with_the_draft_in_one_request(answering):
    page, _ = answering("best-slope")
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url.split("/")[-2]))
    for text, read in ("sqrt(7)", "msqrt"), ("1/3", "mfrac"):
        page.locator("#part-slope").fill(text)
        expect(page.locator(f"#reading-slope {read}")).to_be_visible()
    expect(page.locator("#draft")).to_have_text("Draft saved")
    assert sent == ["draft", "draft"]

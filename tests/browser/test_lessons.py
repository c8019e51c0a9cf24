import re

import pytest
from playwright.sync_api import expect

from tests.support.lesson_answers import ANSWERS
from tests.support.pages import check_access, check_both_looks, check_weight

SLOPE = "/learn/through-the-origin/"
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def reading(demo, visit):
    def opened(path=SLOPE, person=None, **options):
        page = visit(demo, person, **options)
        page.goto(path)
        page.locator(".panels").scroll_into_view_if_needed()
        return page

    return opened


def readout(page, name):
    return page.locator(f'[data-readout="{name}"]')


def centre(shape):
    box = shape.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def swipe(page, start, end):
    screen = page.context.new_cdp_session(page)
    places = [
        {"x": start[0] + k / 4 * (end[0] - start[0]), "y": start[1] + k / 4 * (end[1] - start[1])} for k in range(5)
    ]
    for kind, points in [("Start", places[:1]), *(("Move", [place]) for place in places[1:]), ("End", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def coordinates(html):
    moving = re.findall(r'data-move="\d+"([^>]*)', html)
    return [float(number) for number in re.findall(r"-?[\d.]+", "".join(moving))]


def on_best_line(page):
    """The point (5, 6.5), placed by the readings (1, 1) and (4.5, 4.5) as they are drawn."""
    (x1, y1), (x2, y2) = (centre(page.locator("circle.data").nth(k)) for k in (1, 8))
    return x1 + (x2 - x1) * 4 / 3.5, y1 + (y2 - y1) * 5.5 / 3.5


def test_dragging_either_panel_brings_the_balance_to_0(reading):
    page = reading()
    on_line, on_curve = page.locator(".handle").all()
    drag(page, centre(on_line), on_best_line(page))
    expect(page.locator(".readouts dd")).to_have_text(["1.30", "≈ 0.648", "0"])
    drag(page, centre(on_curve), (1279, centre(on_curve)[1]))
    expect(page.locator(".readouts dd")).to_have_text(["2.50", "≈ 20.148", "−195.00"])
    drag(page, centre(on_curve), centre(page.locator("circle.squared")))
    expect(readout(page, "Balance")).to_have_text("0")


def test_the_keyboard_steps_the_line_to_its_best_slope(reading):
    page = reading()
    page.get_by_role("button", name="Make my prediction").focus()
    for key in ["Tab", "PageUp", "PageUp", *["ArrowRight"] * 9]:
        page.keyboard.press(key)
    expect(readout(page, "Balance")).to_have_text("≈ 1.62")
    page.keyboard.press("ArrowRight")
    expect(readout(page, "Balance")).to_have_text("0")
    expect(page.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", "Slope 1.30, Average loss ≈ 0.648, Balance 0"
    )


def test_a_finger_drags_the_line_and_elsewhere_scrolls_the_page(reading):
    page = reading(**PHONE)
    scrolled = page.evaluate("scrollY")
    swipe(page, centre(page.locator(".handle").first), on_best_line(page))
    expect(readout(page, "Balance")).to_have_text("0")
    assert page.evaluate("scrollY") == scrolled
    x, y = centre(page.locator("circle.data").nth(1))
    swipe(page, (x, y - 90), (x, y + 110))
    page.wait_for_function(f"() => scrollY < {scrolled}")
    expect(readout(page, "Balance")).to_have_text("0")


def test_the_mean_follows_the_outlier_and_the_median_stays(reading):
    page = reading("/learn/constant-model/")
    outlier = centre(page.locator(".other.handle"))
    drag(page, outlier, (centre(page.locator("circle.data").nth(3))[0], outlier[1]))
    assert [readout(page, name).inner_text() for name in ("Outlier", "Mean", "Median", "Constant")] == [
        "7",
        "4.4",
        "4",
        "10.0",
    ]


def test_the_point_on_the_map_carries_both_parameters(reading):
    page = reading("/learn/regression/")
    drag(page, centre(page.locator(".handle").last), centre(page.locator("circle.squared")))
    expect(page.locator(".readouts dd")).to_have_text(["2.00", "0.8", "≈ 0.43", "0", "0"])


def test_the_sweep_ends_at_the_lowest_point_and_only_jumps_if_motion_is_reduced(reading):
    page = reading()
    page.clock.install()
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    for _ in range(2):
        page.clock.fast_forward(5000)
    expect(readout(page, "Balance")).to_have_text("0")
    page.emulate_media(reduced_motion="reduce")
    for slope in ["0", "2.50", "1.30"]:
        page.get_by_role("button", name="Next position").click()
        assert readout(page, "Slope").inner_text() == slope


@pytest.mark.parametrize("scripts", [True, False])
def test_a_lesson_can_be_finished(reading, demo, scripts):
    page = reading(person=demo.students[0] if scripts else None, java_script_enabled=scripts)
    expect(page.get_by_role("slider")).to_have_count(int(scripts))
    page.get_by_label("Yes: exact hits").check()
    page.get_by_role("button", name="Make my prediction").click()
    expect(page.locator("#outcome")).to_contain_text("You said: “Yes")
    for count, (question, text) in enumerate(ANSWERS["through-the-origin"].items(), start=1):
        form = page.locator(f"#ask-{question}")
        form.locator(f"[value={text}]").check() if question == "turn" else form.get_by_role("textbox").fill(text)
        form.get_by_role("button", name="Check").click()
        expect(form.locator('[data-verdict="correct"]')).to_be_in_viewport()
        expect(page.locator("#tally")).to_contain_text(f"{count} of 4")
    expect(page.get_by_text("Lesson finished.")).to_be_visible()
    page.goto("/learn/")
    expect(page.get_by_text("Finished", exact=True)).to_have_count(1)


def test_an_answer_that_does_not_arrive_says_so_and_stays_in_its_box(reading):
    page = reading()
    page.context.set_offline(True)
    page.locator("#part-slope").fill("13/7")
    page.keyboard.press("Enter")
    expect(page.locator("#ask-slope").get_by_role("alert")).to_contain_text("Not checked")
    expect(page.locator("#part-slope")).to_have_value("13/7")


def test_each_lesson_is_light_fits_a_phone_is_accessible_and_starts_as_its_still(demo, visit):
    page = visit(demo)
    for slug in ANSWERS:
        still = coordinates(page.goto(f"/learn/{slug}/").text())
        assert still
        assert coordinates(page.content()) == pytest.approx(still, abs=0.21), slug
        check_weight(page, demo)
        check_access(page, "light", 375, contrast=False)


def test_the_colours_that_the_lessons_share_can_be_read(reading):
    page = reading()
    for question, text in {"expand": "(", "slope": "11/6", "feature": ANSWERS["through-the-origin"]["feature"]}.items():
        page.locator(f"#part-{question}").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator(f"#ask-{question} [data-verdict]")).to_be_visible()
    check_both_looks(page)
    page.goto("/learn/")
    check_both_looks(page)

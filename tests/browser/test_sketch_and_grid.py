import re

import numpy as np
import pytest
import requests
from playwright.sync_api import expect

from exercises.kinds.sketch.points import points_in
from exercises.kinds.sketch.spline import outline, pieces_through
from tests.browser.test_widgets import place_of, verdict_of
from tests.support.pages import check_page, press
from tests.support.servers import eventually

FILE = """version = 1
[[questions]]
name = "drawn"
kind = "template"
title = "Drawn"
text = "The readings are 2 and 6."
[[questions.parts]]
id = "graph"
kind = "sketch"
prompt = "Sketch the average absolute loss."
key = "(abs(h - 2) + abs(h - 6))/2"
across = "0, 10"
up = "0, 8"
y_label = "average loss"
marked = "10"
[[questions.parts]]
id = "design"
kind = "matrix"
prompt = "Write the design matrix for the inputs 2, 6 and 7."
label = "X"
key = "columns(1, [2, 6, 7])"
hide_size = true
[[questions.parts]]
id = "gram"
kind = "matrix"
prompt = "Multiply it by its transpose."
label = 'X^\\top X'
key = "design^T design"
"""


@pytest.fixture(scope="module")
def question(demo):
    headers = {"Authorization": f"Bearer {demo.instructor['token']}"}
    test = requests.post(f"{demo.url}/api/v1/courses/{demo.course}/text", files={"file": FILE}, headers=headers).json()
    eventually(lambda: demo.api(demo.instructor, f"/self-tests/{test['id']}")["state"] != "running")
    own = demo.api(demo.instructor, f"/courses/{demo.course}/own-questions")["items"]
    problem_set = demo.publish([each["family"] for each in own if each["name"] == "drawn"])
    return demo.questions(demo.students[0], problem_set)[0]


def test_a_sketch_is_drawn_by_finger_mouse_and_keys_as_it_is_judged(demo, visit, question):
    page = visit(demo, demo.students[0], has_touch=True, viewport={"width": 375, "height": 800})
    page.goto(question["url"])
    svg, box = page.locator(".sketching.live svg"), page.locator("#part-graph")
    screen = page.context.new_cdp_session(page)

    def swipe(start, end):
        start, end = np.array(place_of(svg, *start)), np.array(place_of(svg, *end))
        for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            x, y = start + share * (end - start)
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.touchscreen.tap(*place_of(svg, 0, 4))
    expect(box).to_have_value("(0, 4)")
    page.mouse.click(*place_of(svg, 3, 5))
    swipe((3, 5), (2, 2))
    expect(box).to_have_value("(0, 4), (2, 2)")
    press(page, "Corner")
    page.mouse.move(*place_of(svg, 7, 4))
    page.mouse.down()
    page.mouse.move(*place_of(svg, 6, 2), steps=2)
    page.mouse.up()
    press(page, "Add a point")
    for key in ["Enter", *["Shift+ArrowUp"] * 4]:
        page.keyboard.press(key)
    press(page, "Add a point")
    page.keyboard.press("Delete")
    swipe((4, 7), (8, 7))  # on no point
    expect(box).to_have_value("(0, 4), (2, 2) corner, (6, 2) corner, (10, 6)")
    verdict_of(page, "graph").to_have_attribute("data-verdict", "correct")
    check_page(page)

    _, _, left, right, _, _, bottom, top = map(float, svg.get_attribute("data-scales").split())
    for text in "(1, 7), (2, 4), (5/2, 3), (4, 2.5), (7, 1), (8, 1), (9, 3)", "(9,1) (2,6) (3,1)kink (5,2) (6,5) (8,6)":
        box.fill(text)
        drawn = np.array(re.findall(r"[ML](\S+) ([^L]+)", page.locator(".stroke").get_attribute("d")), dtype=float)
        judged = outline(pieces_through(points_in(text, {"across": [0, 10], "up": [0, 8]})), 0, 10)
        assert np.abs((drawn - (left, bottom)) / ((right - left) / 10, (top - bottom) / 8) - judged).max() < 0.001


def paste(cell, text):
    cell.focus()
    cell.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    cell.press("Control+v")


def test_a_grid_is_typed_and_pasted_into_and_marks_its_wrong_entries(demo, visit, question):
    page = visit(demo, demo.students[0], permissions=["clipboard-write"], viewport={"width": 375, "height": 800})
    page.goto(question["url"])
    design, gram = (page.locator(f".entering[data-for={id}] input") for id in ("design", "gram"))
    expect(design).to_have_count(4)  # whatever its size
    design.first.focus()
    for key in ["1", "ArrowRight", "2", "ArrowDown", "ArrowDown", "6"]:
        page.keyboard.press(key)
    expect(page.locator("#part-design")).to_have_value("[[1, 2], [?, 6]]")
    expect(page.locator("#reading-design")).to_contain_text("still empty")

    x = np.array([[1, 2], [1, 6], [1, 8]])
    for text in "1\t2\r\n1\t6\r\n1\t8\r\n", str(x), repr(x * 1.0), str(x / 1e5):
        paste(design.first, text)
        expect(design).to_have_count(12)  # with a spare row and column
        assert [float(each.input_value()) for each in design.all() if each.input_value()] in (
            [*x.flat],
            [*(x / 1e5).flat],
        )
    paste(design.first, repr(x))
    paste(gram.first, str(x.T @ x))
    verdict_of(page, "gram").to_have_attribute("data-verdict", "correct")
    wrong = page.locator(".entering [aria-invalid]")
    expect(wrong).to_have_attribute("aria-label", "Row 3, column 2")
    check_page(page)
    page.reload()
    wrong.fill("7")
    expect(wrong).to_have_count(0)
    verdict_of(page, "design").to_have_attribute("data-verdict", "correct")

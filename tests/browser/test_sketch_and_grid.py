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

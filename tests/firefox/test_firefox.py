"""Answering, an exam and typeset maths in a second browser: `make firefox`."""

from urllib.parse import urljoin

import pytest
from selenium.webdriver.common.keys import Keys

from tests.oracles import right_answers

FAULTY_MATHS = """
return [...document.querySelectorAll("math")].filter(math => math.checkVisibility()).filter(math => {
  const box = each => each.getBoundingClientRect();
  const stacked = ({children: [top, bottom]}) => box(top).bottom <= box(bottom).top + 1;
  const all = names => [...math.querySelectorAll(names)];
  const paired = all("mfrac, mover, munder, msub, msup").every(each => each.children.length == 2);
  return !box(math).width || all("merror").length || !paired || !all("mfrac").every(stacked);
}).map(math => math.outerHTML)
"""


@pytest.fixture
def asked(demo, firefox):
    def opened(family):
        (question,) = demo.questions(demo.students[0], demo.publish([family]))
        firefox.get(urljoin(demo.url, question["url"]))
        return question

    return opened


def check_maths(firefox):
    for width in 375, 1280:
        firefox.resize(width)
        firefox.execute_script("return document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        assert firefox.all("math")
        assert firefox.execute_script(FAULTY_MATHS) == []
        assert firefox.execute_script("return document.documentElement.scrollWidth") <= width, firefox.current_url


def test_a_formula_is_read_as_it_is_typed_and_outlasts_a_refusal_and_a_hint(firefox, asked):
    answers = right_answers(asked("risk-parabola"))
    check_maths(firefox)
    firefox.fill("formula", "(1+w)^2/4")
    firefox.one("#reading-formula mfrac")
    box = firefox.fill("formula", "(1+W")
    box.send_keys(Keys.ENTER)
    firefox.one("[data-verdict=invalid]")
    firefox.press("Show a hint")
    firefox.one(".hint")
    assert box.get_property("value") == "(1+W"
    for part, text in answers.items():
        firefox.fill(part, text)
    firefox.press("Submit")
    firefox.until(lambda: len(firefox.all("[data-verdict=correct]")) == len(answers))
    firefox.one("main", "Worked solution")
    check_maths(firefox)


def test_an_exam_keeps_its_drafts_through_a_reload_and_back_and_hands_them_in(demo, firefox):
    id, student = demo.publish(["best-slope"], "Midterm", kind="exam", minutes=20), demo.students[0]
    firefox.get(f"{demo.url}/problem-sets/{id}/")
    firefox.press("Start the exam")
    firefox.one("[role=timer]", "19:")
    answers, page = right_answers(demo.questions(student, id)[0]), firefox.current_url
    firefox.fill("sum-xy", answers["sum-xy"])
    firefox.press("Submit")
    firefox.one("[data-verdict]", "Saved.")
    firefox.fill("slope", answers["slope"])
    firefox.one("#draft", "Draft saved")
    firefox.refresh()
    assert firefox.one("[name=slope]").get_property("value") == answers["slope"]
    firefox.get(f"{demo.url}/")
    firefox.back()
    firefox.until(lambda: firefox.current_url == page)
    assert firefox.one("[name=slope]").get_property("value") == answers["slope"]
    firefox.get(f"{demo.url}/problem-sets/{id}/")
    firefox.press("Hand in")
    firefox.switch_to.alert.accept()
    work = f"/problem-sets/{id}/students/{student['username']}"
    firefox.until(lambda: demo.api(demo.instructor, work)["points"] == 6)


@pytest.mark.parametrize("family", ["derive-mean", "solve-normal", "prove-median"])
def test_a_question_and_its_solution_are_typeset(demo, firefox, asked, family):
    demo.api(demo.students[0], f"/questions/{asked(family)['id']}/give-up", {})
    firefox.refresh()
    firefox.one("main", "Worked solution")
    check_maths(firefox)


@pytest.mark.parametrize("lesson", ["through-the-origin", "multiple-regression"])
def test_a_lesson_is_typeset_and_its_figure_moves(demo, firefox, lesson):
    firefox.get(f"{demo.url}/learn/{lesson}/")
    check_maths(firefox)
    before = firefox.one(".readouts").text
    firefox.one(".sliders input").send_keys(Keys.PAGE_UP)
    firefox.until(lambda: firefox.one(".readouts").text != before)

"""The PDF that Chromium prints, and the pages that lead to it."""

import re
from dataclasses import replace
from io import BytesIO

import pdfplumber
import pytest
from playwright.sync_api import expect

from exercises.exports.paper import Paper
from exercises.exports.sheets import keys_html, papers_html
from exercises.families import LEVELS, catalogue
from tests.support.lms_files import read_moodle
from tests.support.pages import check_page

CODE, NAME = "7KQM-2XPD", "Maria del Carmen Fernández de Córdoba (mfernandez, Section 12)"
LAST = {"id": "why", "kind": "written", "prompt": "Justify everything.", "key": "", "mistakes": []}
MARGIN = 32  # points; a little less than the page's own


def asked(family, level=2, **fields):
    question = catalogue()[family].generate(level, level)
    return {"title": family, "points": "10", "question": {**question, "parts": [*question["parts"], LAST], **fields}}


def printed(page, size):
    """The text of each page, without spaces. It fails if any lies in a margin, or the page was shrunk to fit."""
    page.evaluate("document.fonts.ready")
    with pdfplumber.open(BytesIO(page.pdf(format=size))) as pdf:
        texts = []
        for sheet in pdf.pages:
            drawn = sheet.chars + sheet.curves
            assert all(MARGIN < each["x0"] <= each["x1"] < sheet.width - MARGIN for each in drawn), sheet.page_number
            assert max(each["bottom"] for each in sheet.chars) < sheet.height - MARGIN + 8, sheet.page_number
            texts.append("".join(each["text"] for each in sheet.chars).replace(" ", ""))
            sheet.close()
    return texts


@pytest.fixture
def opened(chromium):
    page = chromium.new_page(viewport={"width": 688, "height": 900})  # A4 less its margins
    page.emulate_media(media="print")
    page.set_default_timeout(120_000)

    def shown(document):
        page.set_content("".join(document))
        page.evaluate("document.fonts.ready")
        assert page.evaluate("document.documentElement.scrollWidth") == 688
        return page

    yield shown
    page.close()


@pytest.mark.parametrize(("size", "turn"), [("A4", 0), ("Letter", 1)])
def test_every_family_is_whole_on_one_page(opened, size, turn):
    """Reading a PDF is slow, so each size takes half. The next test measures them all at the worst of both sizes."""
    questions = [asked(family, place % 3 + 1) for place, family in enumerate(list(catalogue())[turn::2])]
    pages = printed(opened(papers_html("Final exam", [Paper(CODE, questions, NAME)])), size)
    assert len(pages) == len(questions)
    for number, text in enumerate(pages, start=1):
        assert f"Question{number}of" in text
        assert CODE in text
        assert "Justifyeverything." in text


def test_every_level_fits_the_shorter_page_and_its_solution_the_narrower(opened):
    papers = [Paper(CODE, [asked(family, level) for family in catalogue() for level in LEVELS], NAME)]
    heights = opened(papers_html("Exam", papers)).eval_on_selector_all(
        ".sheet", "all => all.map(one => one.offsetHeight)"
    )
    assert max(heights) * 25.4 / 96 < 279.4 - 24
    opened(keys_html("Exam", papers, solutions=True))


def test_each_paper_starts_a_sheet_and_a_question_too_long_for_a_page_loses_nothing(opened):
    short = Paper(CODE, [asked("best-slope")])
    pages = printed(opened(papers_html("Exam", [short, short], double_sided=True)), "A4")
    assert ["Question1" in text for text in pages] == [True, False, True, False]
    values = [f"{number}.125" for number in range(1000, 1200)]
    long = Paper(CODE, [asked("best-slope", data={"x": values, "y": values}, text="word" * 200)])
    pages = printed(opened(papers_html("Exam", [replace(long, name=NAME)])), "Letter")
    assert len(pages) > 1
    assert all(CODE in page and "mfernandez" in page for page in pages)
    text = "".join(pages)
    assert all(text.count(value) == 2 for value in values)
    assert "Justifyeverything." in text


def test_the_parts_share_the_room_that_even_a_long_title_leaves(opened):
    page = opened(papers_html("A long title " * 15, [Paper(CODE, [asked("best-slope")], NAME)]))
    last = page.locator(".part").last.bounding_box()
    assert (last["y"] + last["height"]) * 25.4 / 96 == pytest.approx(252, abs=1)
    assert len(printed(page, "Letter")) == 1


def test_a_written_out_key_wraps_and_each_page_of_keys_has_the_code(opened):
    key = f"({' + '.join(f'({1000 + row}.25 - {row}.125 w)^2' for row in range(2, 14))})/12"
    part = {"id": "risk", "kind": "expression", "prompt": "Risk?", "key": key, "symbols": {"w": "real"}, "mistakes": []}
    pages = printed(opened(keys_html("Exam", [Paper(CODE, [asked("best-slope", parts=[part])] * 20, NAME)])), "A4")
    assert len(pages) > 1
    assert all("mfernandez" in page and f"Version{CODE}" in page for page in pages)
    assert "".join(pages).count("(1013.25−13.125w)²") == 20


def test_an_instructor_prints_looks_up_a_code_and_downloads(demo, visit):
    id = demo.publish(["best-slope", "risk-parabola"], "Midterm")
    page = visit(demo, demo.instructor)
    page.goto(f"/problem-sets/{id}/export/")
    check_page(page)
    page.get_by_label("One for each student").check()
    page.get_by_role("button", name="Make the papers").click()
    page.wait_for_url("/printings/*/")
    check_page(page)
    page.get_by_role("button", name="Open the papers").click()
    page.wait_for_url(re.compile("papers.html"))
    pages = printed(page, "A4")
    assert len(pages) == 2 * len(demo.students)
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]

    code = re.search(r"Version(\w{4}-\w{4})", pages[-1])[1]
    page.goto(f"/courses/{demo.course}/papers/")
    page.get_by_label("Version code").fill(code.lower())
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Found in Midterm")).to_be_visible()
    check_page(page)
    page.get_by_role("link", name=f"Key {code}").click()
    expect(page.get_by_role("heading", name="Key: Midterm")).to_have_count(1)

    page.goto(f"/problem-sets/{id}/export/")
    page.get_by_label("Moodle").check()
    page.get_by_role("button", name="See what changes").click()
    expect(page.get_by_text("students pick it from among the named mistakes")).to_be_visible()
    check_page(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download for Moodle").click()
    assert len(read_moodle(download.value.path().read_bytes())) == 40

"""From an empty problem set to the gradebook, in both deployments, using only what the pages show."""

import csv
from fractions import Fraction

from playwright.sync_api import expect

from tests.oracles.through_the_origin import best_slope
from tests.support.pages import follow, press


def open_question(page):
    follow(page, "Week 1")
    follow(page, "Best slope")
    rows = page.get_by_role("table", name="The data").get_by_role("row")
    expect(rows).to_have_count(2)
    return [[int(cell.replace("−", "-")) for cell in row.locator("td").all_inner_texts()] for row in rows.all()]


def test_an_instructor_publishes_students_answer_and_the_gradebook_fills(site, visit):
    teacher = visit(site, site.instructor)
    follow(teacher, "Foundations")
    follow(teacher, "New problem set")
    teacher.get_by_label("Title").fill("Week 1")
    press(teacher, "Choose questions")
    for topic, family in ("Constant model", "Best constant"), ("Line through the origin", "Best slope"):
        teacher.locator("summary", has_text=topic).click()
        press(teacher, f"Add {family}")
    follow(teacher, "Continue with 2 questions")
    teacher.get_by_label("Points for question 2").fill("8")
    teacher.get_by_label("Attempts for each part").fill("2")
    teacher.get_by_label("Due").fill("2099-03-01T23:59")
    press(teacher, "Move question 2 up")
    expect(teacher.get_by_label("Points for question 1")).to_have_value("8")
    press(teacher, "Try as a student")
    follow(teacher, "Back to editing")
    press(teacher, "Publish")
    expect(teacher.get_by_text("Published to 3 students")).to_be_visible()

    follow(teacher, "Foundations")
    follow(teacher, "People")
    newcomer = visit(site)
    newcomer.goto(teacher.get_by_label("Joining link").input_value())
    newcomer.get_by_label("Full name").fill("Zoë Newcomer")
    newcomer.get_by_label("Username").fill("zoe")
    for box in "Password", "Password confirmation":
        newcomer.get_by_label(box, exact=True).fill("three plain words")
    press(newcomer, "Join the course")

    student = visit(site, site.students[0])
    expect(student.get_by_text("Due Sun 1 Mar 2099, 23:59 UTC")).to_be_visible()
    x, y = open_question(student)
    assert open_question(newcomer) != [x, y]

    slope, feedback = student.get_by_label("Which slope"), student.locator("#feedback-slope [data-verdict]")
    slope.fill(str(Fraction(sum(y), sum(x))))
    press(student, "Submit")
    expect(feedback).to_have_attribute("data-verdict", "incorrect")
    expect(feedback).to_contain_text("each reading must be weighted")
    expect(student.get_by_text("1 attempt left")).to_be_visible()
    expect(student.get_by_text("Worked solution")).to_have_count(0)

    for part, answer in best_slope(None, x, y).items():
        student.locator(f"[name={part}]").fill(str(answer))
    press(student, "Submit")
    expect(feedback).to_have_attribute("data-verdict", "correct")
    expect(student.get_by_text("8 of 8 points")).to_be_visible()
    expect(student.get_by_text("Worked solution")).to_be_visible()

    follow(teacher, "Gradebook")
    with teacher.expect_download() as download:
        follow(teacher, "Download CSV")
    with open(download.value.path(), encoding="utf-8-sig") as file:
        points = {row["name"]: row["Week 1"] for row in csv.DictReader(file)}
    assert points == {"Amara Adeyemi": "8", "Ben Brandt": "0", "Chloé Costa": "0", "Zoë Newcomer": "0"}
    teacher.get_by_role("row", name="Amara Adeyemi").get_by_role("link", name="8", exact=True).click()
    expect(teacher.locator('[data-verdict="incorrect"]')).to_contain_text("each reading must be weighted")

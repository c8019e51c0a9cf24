"""From an instructor's first visit to a student's score, using only what the pages show."""

import re
import statistics
from fractions import Fraction

from playwright.sync_api import expect

from exercises.authoring.examples import examples
from tests.browser.test_proofs import PHONE
from tests.support.files import image_file
from tests.support.pages import check_page, follow, press


def start(page, example):
    page.goto("/")
    follow(page, "Foundations")
    follow(page, "Own questions")
    check_page(page)
    press(page, example)


def publish_into_the_set(page):
    press(page, "Test and publish")
    expect(page.get_by_text("Revision 1 is published")).to_be_visible(timeout=90_000)
    check_page(page)
    page.get_by_label("Problem set").select_option(label="Ours")
    press(page, "Add to it")


def answer(page, **answers):
    for part, text in answers.items():
        page.locator(f"[name={part}]").fill(str(text))
    press(page, "Submit")


def readings_on(page):
    return [int(cell) for cell in page.get_by_role("table", name="The data").locator("td").all_inner_texts()]


def test_questions_from_a_loss_and_from_a_template_are_published_and_graded(demo, visit):
    teacher = visit(demo, demo.instructor)
    follow(teacher, "Foundations")
    follow(teacher, "New problem set")
    teacher.get_by_label("Title").fill("Ours")
    press(teacher, "Choose questions")

    start(teacher, "Relative squared loss")
    teacher.get_by_label("Title").fill("Weighted by size")
    loss = teacher.get_by_label("Loss", exact=True)
    loss.fill("y (y - z)^2")
    expect(loss).to_have_attribute("aria-invalid", "true")
    expect(teacher.locator("#preview")).to_contain_text("z is not a name")
    loss.fill("y (y - h)^2")
    expect(teacher.get_by_role("heading", name="Keys across versions")).to_be_visible()
    publish_into_the_set(teacher)

    start(teacher, "One miss")
    teacher.get_by_label("Title").fill("Largest miss")
    value = teacher.get_by_role("group", name="Value 1")
    value.get_by_label("Drawn or worked out as").fill("4 different numbers from 1 to 30")
    value.get_by_label("Heading").fill("wait (min)")
    teacher.locator("#id_conditions").fill("min(y) < h < max(y)\nmax(y) - h != h - min(y)")
    teacher.get_by_label("Statement").fill("Every wait is predicted to be {{h}} minutes.")
    teacher.get_by_label("Worked solution").fill("It is {{loss}}.")
    teacher.get_by_label("Prompt").fill("What is the largest miss?")
    teacher.get_by_label("Key", exact=True).fill("max(abs(y_i - h))")
    teacher.get_by_label("Wrong answer").fill("min(max(y) - h, h - min(y))")
    teacher.get_by_label("Feedback").fill("Look at the other end too.")
    press(teacher, "Add a part")
    second = teacher.get_by_role("group", name="Part 2")
    second.get_by_label("Prompt").fill("How much smaller can it be made?")
    second.get_by_label("Key", exact=True).fill("loss - least_risk_h(max, y)")
    expect(teacher.get_by_text("Draft saved")).to_be_visible()
    teacher.reload()
    expect(teacher.locator("#preview")).to_contain_text("How much smaller")
    check_page(teacher)
    publish_into_the_set(teacher)
    press(teacher, "Publish")

    student = visit(demo, demo.students[0])
    follow(student, "Ours")
    follow(student, "Weighted by size")
    expect(student.get_by_role("table", name="The data")).to_be_visible()
    y = readings_on(student)
    best = Fraction(sum(value**2 for value in y), sum(y))
    answer(student, formula="ybar")
    expect(student.locator("#feedback-formula")).to_contain_text("That belongs to plain squared loss")
    answer(
        student,
        risk="mean(y_i^3) - 2h mean(y_i^2) + h^2 ybar",
        slope="-2/n sum(y_i^2 - h y_i)",
        condition="h sum(y_i) = sum(y_i^2)",
        formula="ybar + var(y)/ybar",
        value=best,
        least=f"{float(statistics.mean(value * (value - best) ** 2 for value in y)):.4f}",
    )
    expect(student.get_by_text("10 of 10 points")).to_be_visible()

    follow(student, "Ours")
    follow(student, "Largest miss")
    h = int(re.search(r"\d+", student.get_by_text("Every wait is predicted").inner_text())[0])
    y = readings_on(student)
    nearer, further = sorted([max(y) - h, h - min(y)])
    answer(student, loss=nearer)
    expect(student.locator("#feedback-loss")).to_contain_text("Look at the other end too.")
    answer(student, loss=further, part2=further - (max(y) - min(y)) / 2)
    expect(student.get_by_text("10 of 10 points")).to_be_visible()


def test_a_button_just_after_typing_and_back_leave_the_editor_working(demo, visit):
    page = visit(demo, demo.instructor)
    start(page, "One miss")
    # On a slow line the page outlives the button for long enough to want to save itself.
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    title = page.get_by_label("Title")
    title.fill("Just typed")
    press(page, "Add a part")
    expect(page.get_by_role("group", name="Part 2")).to_be_visible()
    page.wait_for_load_state()
    title.fill("Typed on")
    expect(page.locator("#saving")).to_have_text("Draft saved")
    page.go_back(wait_until="commit")
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0].type == 'reload'")
    page.wait_for_load_state()
    expect(title).to_have_value("Typed on")
    title.fill("After Back")
    expect(page.locator("#saving")).to_have_text("Draft saved")
    expect(page.get_by_role("group", name="Part 2")).to_be_visible()


def test_a_part_shows_only_the_boxes_of_its_kind(demo, visit):
    page = visit(demo, demo.instructor)
    start(page, examples()["first-template"].title)
    for kind, boxes in {
        "set": "key symbols label weight any_member mistakes",
        "expression": "key symbols label form weight off_data mistakes",
        "written": "weight",
    }.items():
        page.get_by_label("Kind of answer").select_option(kind)
        shown = [each.get_attribute("data-field") for each in page.locator(".part > [data-field]:visible").all()]
        assert shown == ["kind", "id", "prompt", *boxes.split()]


def test_an_image_is_sent_as_soon_as_it_is_chosen_with_what_was_typed(demo, visit):
    page = visit(demo, demo.instructor)
    start(page, "One miss")
    press(page, "Add a figure")
    page.get_by_label("Description").fill("A red square")
    file = {"name": "red.png", "mimeType": "image/png", "buffer": image_file().read()}
    page.get_by_label("Or an image").set_input_files(file)
    expect(page.get_by_role("img", name="A red square")).to_have_js_property("naturalWidth", 40)
    expect(page.get_by_label("Draw", exact=True)).to_be_hidden()


STEPS = ["Take any h.", "Each square is at least 0.", "So is their sum.", "So is their mean.", "That is the risk."]
PARTS = {
    "matrix": {"Key": "columns(1, [2, 6])"},
    "multi": {"Options": "The mean [right]\nThe median [right]\nZero"},
    "working": {
        "Letters that the student may use": "h",
        "Start from": "(h - 2)^2 + (h - 6)^2",
        "Show that it is": "2 (h - 4)^2 + 8",
        "Your own working": "= 2h^2 - 16h + 40\n= 2 (h - 4)^2 + 8",
        "Allow a jump straight to the end": True,
    },
    "blocks": {"Steps": "\n".join(STEPS)},
    "list": {"Key": "0, 0, 3", "Conditions on the student's list": "median(y) < mean(y)"},
    "sketch": {"Key": "abs(h - 4)", "Horizontal axis": "0, 8", "Vertical axis": "0, 5"},
}


def test_six_kinds_and_a_figure_go_from_a_blank_question_to_full_marks_on_a_phone(demo, visit):
    page = visit(demo, demo.instructor)
    page.goto(f"/courses/{demo.course}/own-questions/")
    press(page, "Blank question")
    page.get_by_label("Title").fill("Six kinds")
    page.get_by_label("Statement", exact=True).fill("The readings are 2 and 6.")
    press(page, "Add a figure")
    page.get_by_label("Draw", exact=True).fill("curve (x - 4)^2 + 4 # the risk")
    page.get_by_label("Ends of the horizontal axis").fill("0, 8")
    for number, (kind, boxes) in enumerate(PARTS.items(), start=1):
        if number > 1:
            press(page, "Add a part")
        part = page.get_by_role("group", name=f"Part {number}", exact=True)
        part.get_by_label("Kind of answer").select_option(kind)
        for label, value in {"Id": kind, "Prompt": f"Give the {kind}.", **boxes}.items():
            box = part.get_by_label(label, exact=True)
            box.check() if value is True else box.fill(value)

    first_key = page.locator("[name=parts-0-key]")
    expect(first_key).to_be_hidden()
    # As if its fold had been closed before the preview came back.
    first_key.evaluate("box => { box.value = 'columns('; box.dispatchEvent(new Event('input', {bubbles: true})) }")
    expect(first_key).to_have_attribute("aria-invalid", "true")
    first_key.fill(PARTS["matrix"]["Key"])  # which needs the fault to have opened its fold
    press(page, "Test and publish")
    expect(page.get_by_text("Revision 1 is published")).to_be_visible(timeout=90_000)

    own = demo.api(demo.instructor, f"/courses/{demo.course}/own-questions")["items"][-1]
    (question,) = demo.questions(student := demo.students[0], demo.publish([own["family"]], "Kinds"))
    page = visit(demo, student, **PHONE)
    page.goto(question["url"])
    expect(page.locator("figure").first).to_contain_text("the risk")
    for cell, entry in zip(page.locator(".entering input").all(), "1216", strict=True):
        cell.fill(entry)
    for option in "The mean", "The median":
        page.get_by_label(option).tap()
    page.get_by_label("Line 1", exact=True).fill("= 2(h^2 - 8h + 20)\n= 2(h - 4)^2 + 8")
    for step in STEPS:
        page.locator(".blocks li", has_text=step).get_by_role("button", name="Add").tap()
    page.locator("#part-list").fill("1, 2, 9")
    page.locator("#part-sketch").fill("(0, 4), (4, 0) corner, (8, 4)")
    press(page, "Submit")
    expect(page.get_by_text("12 of 12 points")).to_be_visible()
    check_page(page)

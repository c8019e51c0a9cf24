"""A timed exam, from the builder to the regrade."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.oracles import right_answers
from tests.support.pages import check_page, press
from tests.support.servers import eventually


def test_neither_back_nor_an_old_tab_wipes_out_a_draft(answering):
    page, _ = answering("best-slope")
    old = page.context.new_page()
    old.goto(page.url)
    page.on("dialog", lambda dialog: dialog.accept())
    for tab, part in (page, "slope"), (old, "risk"):
        tab.locator(f"[name={part}]").fill("12")
        expect(tab.locator("#draft")).to_have_text("Draft saved")
    page.locator(".crumbs a").first.click()
    page.wait_for_url("**/courses/**")
    page.go_back()
    for part in "slope", "risk":
        expect(page.locator(f"[name={part}]")).to_have_value("12")


def test_enter_submits_and_a_hint_keeps_what_is_typed(answering):
    for scripts in True, False:
        page, answers = answering("best-slope", java_script_enabled=scripts)
        box = page.locator("[name=slope]")
        box.fill(answers["slope"])
        press(page, "Show a hint")
        expect(page.locator(".hint")).to_have_count(1)
        expect(box).to_have_value(answers["slope"])
        box.press("Enter")
        expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "correct")
        expect(page.locator(".hint")).to_have_count(1)


def test_a_hint_takes_the_focus_unless_typing_has_gone_on(answering):
    page, _ = answering("best-slope")
    press(page, "Show a hint")
    expect(page.locator(".hint")).to_be_focused()
    held = []
    page.route("**/hints/2/", lambda route: held.append(route))
    press(page, "Another hint")
    box = page.locator("[name=slope]")
    box.fill("1")
    eventually(lambda: page.title() and held)[0].continue_()
    expect(page.locator(".hint")).to_have_count(2)
    expect(page.locator(".htmx-settling")).to_have_count(0)
    expect(box).to_be_focused()


def test_an_exam_is_sat_handed_in_by_the_clock_marked_and_regraded(demo, visit):
    person, teacher = demo.students[1], visit(demo, demo.instructor)
    teacher.goto(f"/courses/{demo.course}/problem-sets/new/")
    teacher.get_by_label("Title").fill("Midterm")
    teacher.get_by_label("Exam").check()
    press(teacher, "Choose questions")
    id = teacher.url.split("/")[-3]
    item = {"family": "best-slope", "justification": "Why is it the best?"}
    demo.api(demo.instructor, f"/problem-sets/{id}/items", item)
    teacher.goto(f"/problem-sets/{id}/edit/")
    press(teacher, "Publish")
    expect(teacher.get_by_role("alert")).to_contain_text("needs a due date or a time limit")
    teacher.get_by_label("Time limit").fill("20")
    press(teacher, "Publish")
    expect(teacher.get_by_text("Published to 3 students")).to_be_visible()

    student = visit(demo, person)
    student.get_by_role("link", name="Midterm").click()
    check_page(student)
    press(student, "Start the exam")
    expect(student.get_by_role("timer")).to_contain_text("19:")
    answers = right_answers(demo.questions(person, id)[0])
    student.locator("[name=sum-xy]").fill(answers["sum-xy"])
    press(student, "Submit")
    expect(student.locator("[data-verdict]")).to_have_text("Saved.")
    student.locator("[name=slope]").fill(answers["slope"])
    student.get_by_label("Why is it the best?").fill("The risk is flat there.")
    expect(student.locator("#draft")).to_have_text("Draft saved")
    check_page(student)
    page = student.url
    student.close()

    work = f"/problem-sets/{id}/students/{person['username']}"
    demo.api(demo.instructor, work, {"due_at": (datetime.now(UTC) + timedelta(seconds=1)).isoformat()}, method="PATCH")
    eventually(lambda: demo.api(demo.instructor, work)["points"] == 4)

    teacher.goto(f"/courses/{demo.course}/marking/")
    check_page(teacher)
    teacher.locator("li", has_text="Midterm").get_by_role("link", name="Mark 1 waiting").click()
    expect(teacher.get_by_text("The risk is flat there.").first).to_be_visible()
    teacher.get_by_label("Per cent").fill("100")
    press(teacher, "Mark")
    expect(teacher.get_by_text("Every answer to this question is marked.")).to_be_visible()
    teacher.goto(f"/problem-sets/{id}/students/")
    check_page(teacher)
    teacher.get_by_role("link", name="Put right question 1").click()
    teacher.get_by_label("Points").fill("20")
    teacher.get_by_label("Reason", exact=True).fill("It was the longest")
    check_page(teacher)
    press(teacher, "Preview the regrade")
    expect(teacher.get_by_text("1 would gain")).to_be_visible()
    check_page(teacher)
    press(teacher, "Apply the regrade")
    expect(teacher.get_by_text("Applied. 1 gained")).to_be_visible()

    student = visit(demo, person)
    student.goto(page)
    expect(student.get_by_text("12 of 20 points")).to_be_visible()
    student.get_by_role("link", name="History and review").click()
    expect(student.get_by_text("It was the longest")).to_be_visible()
    check_page(student)

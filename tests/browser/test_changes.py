"""An instructor changes a running exam, and a student goes on with new numbers."""

from playwright.sync_api import expect

from tests.oracles import right_answers
from tests.support.pages import check_page, press


def test_a_cut_in_time_and_points_is_shown_before_it_is_made(demo, visit):
    id, person = demo.publish(["best-slope", "loss-at-w"], kind="exam", minutes=50), demo.students[0]
    demo.api(person, f"/problem-sets/{id}/start", {})
    question = demo.questions(person, id)[0]
    demo.api(person, f"/questions/{question['id']}/submissions", {"answers": right_answers(question)})
    teacher = visit(demo, demo.instructor)
    teacher.goto(f"/problem-sets/{id}/edit/")
    teacher.get_by_label("Time limit").fill("20")
    teacher.get_by_label("Points for question 1").fill("8")
    teacher.get_by_role("button", name="Save").click()
    expect(teacher.get_by_text("0 would gain and 1 would lose")).to_contain_text("The clock would change for 1 student")
    check_page(teacher)
    assert demo.api(person, f"/problem-sets/{id}")["minutes"] == 50
    press(teacher, "Make the change")
    expect(teacher.get_by_text("The problem set is saved")).to_have_count(1)
    assert demo.api(person, f"/problem-sets/{id}")["minutes"] == 20


def test_a_student_who_is_out_of_attempts_earns_the_points_with_new_numbers(demo, answering):
    page, _ = answering("best-slope")
    for left, text in ("2 attempts left", "-7001"), ("1 attempt left", "-7002"), ("No attempts left", "-7003"):
        page.locator("[name=slope]").fill(text)
        press(page, "Submit")
        expect(page.get_by_text(left)).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="new numbers").click()
    question = demo.api(demo.students[0], f"/questions/{page.url.split('/')[-2]}")
    for part, text in right_answers(question).items():
        page.locator(f"[name={part}]").fill(text)
    press(page, "Submit")
    expect(page.get_by_text("12 of 12")).to_be_visible()

from playwright.sync_api import expect

from tests.support.handwriting import photograph, scan
from tests.support.pages import check_both_looks, check_page, follow, press


def test_handwritten_work_is_attached_and_marked_from_the_keyboard(demo, visit):
    item = {"family": "best-constant", "points": 12, "justification": "Why is it the best?"}
    id = demo.publish([], "Proofs", items=[item])
    (question,), *others = (demo.questions(each, id) for each in demo.students)
    for person, (other,) in zip(demo.students[1:], others, strict=True):
        demo.api(person, f"/questions/{other['id']}/submissions", {"answers": {"justification": "It is flat there."}})

    student = visit(demo, demo.students[0])
    student.goto(question["url"])
    student.get_by_label("Why is it the best?").fill(
        "At the mean, $$R'(h) = \\frac{2}{n}\\sum_i (h - y_i) = 0$$ so it's flat."
    )
    expect(student.locator(".preview math")).to_be_visible()
    chooser = student.get_by_label("Attach handwritten work")
    student.route("**/attach/**", lambda route: route.abort(), times=1)
    chooser.set_input_files({"name": "one.jpg", "mimeType": "image/jpeg", "buffer": photograph()})
    expect(student.get_by_text("“one.jpg” was not attached")).to_be_visible()
    press(student, "Try again")
    chooser.set_input_files({"name": "two.pdf", "mimeType": "application/pdf", "buffer": scan(1)})
    press(student, "Submit")  # while the PDF is on its way
    expect(student.get_by_text("The staff will mark it.")).to_be_visible()
    expect(student.locator(".preview img")).to_have_count(2)
    check_page(student)

    marker = visit(demo, demo.instructor)
    marker.goto(f"/courses/{demo.course}/")
    marker.locator("li", has_text="Proofs").get_by_role("link", name="3 to mark").click()
    marker.locator("li", has_text="Proofs").get_by_role("link", name="Mark 3 waiting").click()
    expect(marker.locator(".card math")).to_be_visible()
    expect(marker.locator(".attached img")).to_have_count(2)
    marker.get_by_label("Comment", exact=True).fill("Nearly")
    for points, text in ("-1", "No $R''(h) > 0$"), ("-0.5", "Hard to follow"):
        marker.get_by_text("Add an item to the rubric").click()
        marker.get_by_label("Points", exact=True).fill(points)
        marker.get_by_label("For", exact=True).fill(text)
        with marker.expect_navigation():
            marker.keyboard.press("Enter")
    marker.keyboard.press("2")
    check_both_looks(marker)
    with marker.expect_navigation():
        marker.keyboard.press("Enter")
    expect(marker.get_by_label("Also mark 1 equal answer")).to_be_checked()
    marker.keyboard.press("1")
    marker.keyboard.press("2")
    marker.keyboard.press("Enter")
    expect(marker.get_by_text("Every answer to this question is marked.")).to_be_visible()

    follow(marker, "Edit the rubric")
    first = marker.get_by_role("form", name="Item 1")
    first.get_by_label("Points").fill("-0.25")
    check_page(marker)
    first.get_by_role("button", name="Save").click()
    expect(marker.get_by_text("3 would gain and 0 would lose")).to_be_visible()
    press(marker, "Make the change")
    expect(marker.get_by_text("The rubric is saved.")).to_be_visible()

    student.reload()
    expect(student.locator(".applied li").first).to_contain_text("−0.25 No")
    expect(student.locator(".applied li")).to_have_count(2)
    expect(student.get_by_text("Nearly")).to_be_visible()

from playwright.sync_api import expect

from tests.support.pages import check_page


def test_from_a_pasted_list_to_a_student_in_the_gradebook(demo, visit):
    def press(page, name, role="button"):
        check_page(page)
        page.get_by_role(role, name=name, exact=True).click()
        page.wait_for_load_state()

    teacher, student = visit(demo, demo.instructor), visit(demo)
    teacher.goto(f"/courses/{demo.course}/people/")
    press(teacher, "Import a roster", "link")
    teacher.get_by_label("Or paste a list").fill("Kto\tAdres\nZoë Nuñez\tzoe@example.edu")
    press(teacher, "Preview")
    teacher.get_by_label("Full name").select_option(label="Kto")
    teacher.get_by_label("Email").select_option(label="Adres")
    press(teacher, "Update the preview")
    press(teacher, "Import")
    student.goto(teacher.get_by_label("Link for Zoë Nuñez").input_value())
    for box in student.locator("[type=password]").all():
        box.fill("a good password")
    press(student, "Join the course")
    student.wait_for_url(f"/courses/{demo.course}/")
    press(teacher, "Gradebook", "link")
    teacher.get_by_role("searchbox").fill("nunez")
    press(teacher, "Search")
    expect(teacher.get_by_role("rowheader")).to_contain_text("Zoë Nuñez")
    press(teacher, "Export", "link")
    teacher.get_by_label("Moodle").check()
    with teacher.expect_download() as download:
        press(teacher, "Download")
    assert "Zoë,Nuñez,,zoe@example.edu" in download.value.path().read_text("utf-8")

from playwright.sync_api import expect

from tests.support.pages import check_page


def press(page, name, role="button"):
    check_page(page)
    page.get_by_role(role, name=name, exact=True).click()
    page.wait_for_load_state()


def test_from_a_pasted_list_to_a_student_in_the_gradebook(demo, visit):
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
    press(student, "Join as Zoë Nuñez")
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


def test_two_accounts_that_both_sat_an_exam_are_merged(demo, visit):
    exam, (kept, other) = demo.publish(["best-slope"], "Midterm", kind="exam", minutes=30), demo.students[1:]
    for student in other, kept:
        demo.api(student, f"/problem-sets/{exam}/start", {})
    members = {each["username"]: each for each in demo.api(demo.instructor, f"/courses/{demo.course}/members")["items"]}
    teacher = visit(demo, demo.instructor)
    teacher.goto(f"/courses/{demo.course}/people/{members[kept['username']]['id']}/")
    press(teacher, "Merge with another account", "link")
    teacher.get_by_role("searchbox").fill(other["username"])
    press(teacher, "Search")
    press(teacher, members[other["username"]]["name"], "link")
    sittings = teacher.get_by_role("group", name="Which sitting counts?").filter(has_text="Midterm")
    expect(sittings.get_by_label(other["username"])).to_be_checked()
    press(teacher, f"Merge into {kept['username']}")
    expect(teacher.get_by_role("status")).to_contain_text("is merged into")

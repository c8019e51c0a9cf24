import re

from playwright.sync_api import expect

from tests.service.test_explorer import workbook
from tests.support.pages import check_access, check_both_looks, check_weight


def test_a_visitor_corrects_a_file_and_shares_and_projects_the_view(demo, visit):
    page = visit(demo)
    page.goto("/explore/?example=tie")
    file = {"name": "marks.csv", "mimeType": "text/csv", "buffer": b"mark\n1\ntwo\n9\n"}
    page.get_by_label("Or a CSV or XLSX file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("Row 3: “two”")
    expect(page.get_by_label("Readings", exact=True)).to_have_value("mark\n1\ntwo\n9\n")
    page.get_by_label("Readings", exact=True).fill("mark\n1\n2\n9\n")
    page.get_by_label("Largest miss", exact=True).check()
    expect(page.locator("[data-best]")).to_have_text(["h = 4", "h = 2", "h = 5"])
    expect(page.get_by_label("Link to this view")).to_have_value(page.url)

    other = visit(demo)
    other.goto(page.url)
    other.get_by_role("link", name="Project").click()
    expect(other.locator(".projected [data-best]")).to_have_text(["h = 4", "h = 2", "h = 5"])
    check_access(other, "light", 375)


def test_it_works_without_javascript(demo, visit):
    page = visit(demo, java_script_enabled=False)
    page.goto("/explore/?example=spring")
    page.get_by_label("Readings", exact=True).fill("1\t2\n2\t4")
    page.get_by_role("button", name="Fit").click()
    expect(page.locator("[data-best]")).to_have_text(["w = 2"] * 3)


def test_the_page_is_light_and_accessible(demo, visit):
    page = visit(demo)
    page.goto("/explore/")
    check_weight(page, demo)
    check_both_looks(page)


def test_uploads_settings_and_a_reload_keep_to_what_is_in_the_box(demo, visit):
    page = visit(demo)
    page.goto("/explore/?example=tie&loss=squared")
    readings, best = page.get_by_label("Readings", exact=True), page.locator("[data-best]")

    def upload(content):
        file = {"name": "data", "mimeType": "text/csv", "buffer": content}
        page.get_by_label("Or a CSV or XLSX file").set_input_files(file)

    upload(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0")
    expect(page.get_by_role("alert")).to_contain_text("neither text")
    readings.fill("2 3 7")
    expect(best).to_have_text(["h = 4"])

    upload(workbook(Monday=[["a", "b", "c"], [1, 2, 3]], Tuesday=[["hours", "mark"], [2, 8]]))
    page.get_by_label("Sheet", exact=True).select_option("Monday")
    page.get_by_label("Column of y").fill("1")  # the question has opened the settings
    expect(best).to_have_text(["h = 1"])
    page.get_by_label("Sheet", exact=True).select_option("Tuesday")
    expect(best).to_have_text(["h = 8"])
    expect(page.get_by_label("Column of y")).to_have_value("")

    page.reload()
    expect(readings).to_have_value("hours\tmark\n2\t8\n")
    page.get_by_label("A line through the origin").check()
    expect(best).to_have_text(["w = 4"])


def test_points_are_moved_added_and_removed_and_descent_runs_on_a_typed_loss(demo, visit):
    page = visit(demo, reduced_motion="reduce")
    page.goto("/explore/?example=tie&loss=squared")
    readings, best = page.get_by_label("Readings", exact=True), page.locator("[data-best]")
    points = page.get_by_role("group", name="Points").get_by_role("img")
    readings.fill("id,mark\n7,2\n8,3\n9,10")
    expect(points).to_have_count(3)
    points.last.hover()
    page.mouse.down()
    points.first.hover(force=True)
    expect(page.locator("#scores")).to_contain_text("h ≈ 2.333")  # before it is let go
    page.mouse.up()
    expect(best).to_have_text(["h = 7/3 (about 2.33333)"])
    expect(readings).to_have_value("id,mark\n7,2\n8,3\n9,2\n")
    page.keyboard.press("Delete")
    page.keyboard.press("Shift+ArrowUp")
    expect(best).to_have_text(["h = 3"])
    page.get_by_role("button", name="Add a point").click()
    expect(readings).to_have_value("id,mark\n7,2\n8,4\n,6\n")
    expect(best).to_have_text(["h = 4"])

    page.get_by_label("Type a loss").fill("e^2/y")
    page.get_by_label("Descend on").select_option("Your loss")
    page.get_by_label("Step size").fill("0.5")
    expect(page.locator("[data-outcome]")).to_contain_text("The step size is 0.5.")
    slider = page.get_by_label("Step of the descent")
    slider.fill("1")
    expect(slider).to_have_attribute("aria-valuetext", re.compile("^Step 1: h ≈ 1,"))
    expect(best.last).to_have_text(re.compile(r"h . (36/11|3\.2727)"))

from playwright.sync_api import expect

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

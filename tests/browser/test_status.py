from playwright.sync_api import expect

from tests.support.pages import check_page
from tests.support.servers import eventually


def test_an_administrator_sees_a_failed_job_and_retries_it(demo, visit):
    demo.sql(f"UPDATE accounts_user SET is_admin = true WHERE username = '{demo.instructor['username']}'")
    demo.sql("INSERT INTO grading_gradingjob (submission_id, tries, leased_until) VALUES (1, 5, '2001-01-01 00:00:00')")
    page = visit(demo, demo.instructor, viewport={"width": 375, "height": 700})
    page.get_by_role("link", name="Status").click()
    expect(page.get_by_text("1 job failed")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Try again").click()
    eventually(lambda: not demo.sql("SELECT * FROM grading_gradingjob"))

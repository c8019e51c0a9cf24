from fractions import Fraction

from playwright.sync_api import expect

from tests.support.pages import check_page


def test_an_instructor_sees_the_common_mistake_and_follows_it_up_in_one_click(demo, visit):
    problem_set = demo.publish(["best-slope"])
    for student in demo.students:
        (question,) = demo.questions(student, problem_set)
        x, y = (sum(map(Fraction, question["data"][name])) for name in "xy")
        demo.api(student, f"/questions/{question['id']}/submissions", {"answers": {"sum-xy": str(x * y)}})
    page = visit(demo, demo.instructor, viewport={"width": 375, "height": 800})
    for scheme, path in ("dark", f"/courses/{demo.course}"), ("light", f"/problem-sets/{problem_set}"):
        page.emulate_media(color_scheme=scheme)
        page.goto(f"{path}/insight/")
        check_page(page)
    expect(page.locator(".headline").first).to_contain_text("% added first and then multiplied")
    page.get_by_role("button", name="Follow up Best slope").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Follow-up: Best slope")

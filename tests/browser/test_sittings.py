"""Two sections sit one exam at different times."""

from datetime import UTC, datetime, timedelta

import requests
from playwright.sync_api import expect

from tests.oracles import right_answers
from tests.support.campus import Campus
from tests.support.pages import check_page, follow, press


def test_two_sections_sit_one_exam_and_neither_sees_it_or_its_results_early(demo, visit, tmp_path):
    teacher, early, now = demo.instructor, demo.students[0], datetime.now(UTC)
    roster = f"username,name,email,section\n{early['username']},,,Early\nmia,Mia Chen,mia@uni.test,Late\n"
    token = {"Authorization": f"Bearer {teacher['token']}"}
    requests.post(
        f"{demo.url}/api/v1/courses/{demo.course}/roster", files={"file": roster}, headers=token
    ).raise_for_status()
    id = demo.publish(["best-slope"], "Midterm", kind="exam", minutes=30, opens_at=str(now + timedelta(days=2)))
    path, staff = f"/problem-sets/{id}", visit(demo, teacher)

    def reschedule(name, **dates):
        sittings = demo.api(teacher, f"{path}/sittings")
        next(each for each in sittings["sittings"] if each["name"] == name).update(
            {k: str(v) for k, v in dates.items()}
        )
        demo.api(teacher, f"{path}/sittings", sittings, "PUT")

    staff.goto(f"{path}/edit/")
    press(staff, "Sittings")
    for name, opens, code in ("Early", -1, ""), ("Late", 2, "blue heron"):
        follow(staff, "Add a sitting")
        staff.get_by_label("Name", exact=True).fill(name)
        staff.get_by_role("checkbox", name=name).check()
        for label, days in ("Opens", opens), ("Due", opens + 2):
            staff.get_by_label(label).fill(f"{now + timedelta(days=days):%Y-%m-%dT%H:%M}")
        staff.get_by_label("Access code").fill(code)
        press(staff, "Save the sitting")
    press(staff, "Give it to the sittings only")
    expect(staff.get_by_text("Not given this problem set")).to_be_visible()

    with Campus(demo.url, tmp_path) as campus:
        names, values = ", ".join(campus.rules), ", ".join(f"'{each}'" for each in campus.rules.values())
        rest = "trusted_domains, allows_passwords, requires_second_factor"
        demo.sql(f"INSERT OR REPLACE INTO accounts_signinrules (id, {names}, {rest}) VALUES (1, {values}, '', 1, 0)")
        mia = visit(demo)
        mia.goto("/accounts/sso/")
        for name, value in {"sub": "u-1", "name": "Mia Chen", "email": "mia@uni.test", "email_verified": "yes"}.items():
            mia.locator(f"[name={name}]").fill(value)
        press(mia, "Continue")
        expect(mia.get_by_role("heading", name="Hello, Mia Chen")).to_be_visible()
    assert mia.goto(f"{path}/").status == 403

    first = visit(demo, early)
    first.on("dialog", lambda dialog: dialog.accept())
    follow(first, "Midterm")
    press(first, "Start the exam")
    first.locator("[name=slope]").fill(right_answers(demo.questions(early, id)[0])["slope"])
    expect(first.locator("#draft")).to_have_text("Draft saved")
    first.goto(f"{path}/")
    press(first, "Hand in")
    expect(first.get_by_text("Results show after")).to_be_visible()
    reschedule("Early", due_at=datetime.now(UTC))
    assert mia.goto(f"{path}/").status == 403

    reschedule("Late", opens_at=datetime.now(UTC))
    mia.goto(f"{path}/")
    for code, then in ("grey heron", "That is not the access code."), ("Blue Heron", "left"):
        mia.get_by_label("Access code").fill(code)
        press(mia, "Start the exam")
        expect(mia.get_by_text(then).first).to_be_visible()
    mia.locator("[name=slope]").fill("1234")
    staff.goto(f"{path}/invigilate/")
    press(staff, "Add minutes for Mia Chen")
    press(staff, "Make the change")
    staff.get_by_label("To every open page").fill("Give exact fractions.")
    press(staff, "Announce")
    expect(mia.get_by_role("log")).to_contain_text("Give exact fractions.")
    expect(mia.locator("#clock")).to_contain_text("34:")
    expect(mia.locator("[name=slope]")).to_have_value("1234")
    expect(staff.locator("#seats li").first).to_contain_text("Last saved")
    check_page(staff)
    for page in first, mia:
        page.goto(f"{path}/")
        expect(page.locator(".total")).to_have_count(0)

    mia.on("dialog", lambda dialog: dialog.accept())
    press(mia, "Hand in")
    expect(mia.get_by_text("Your exam is handed in.")).to_be_visible()
    reschedule("Late", due_at=datetime.now(UTC))
    for page, points in (first, "3"), (mia, "0"):
        page.reload()
        expect(page.locator(".total strong")).to_have_text(points)

"""A change that moves a score or a running clock shows first who gains and loses."""

from lossquiz.assessment.building.course_settings import update_course
from lossquiz.assessment.problemsets.models import Event, ProblemSet
from tests.service.policy.conftest import ok
from tests.support.forms import form_with

DUE, LATE, NEXT_WEEK = "2027-03-02T12:00Z", "2027-03-03T12:00Z", "2027-03-09T12:00Z"
EXAM = {"kind": "exam", "minutes": 50, "due_at": "2027-03-01T12:00Z"}


def opened(person, path, box):
    """The page's form, as a function that sends it with some boxes changed."""
    form = form_with(box, person.get(path).text, path)
    return lambda **typed: person.post(form.action, form.values(**typed), follow=True)


def confirmed(person, page):
    form = form_with("confirmed", page.text, page.request["PATH_INFO"])
    return person.post(form.action, form.values(), follow=True)


def moved(reply):
    assert reply.status_code == 202, reply.text
    return [(each["username"], each["before"], each["after"]) for each in reply.json()["effects"][0]["students"]]


def test_the_builder_asks_before_it_moves_a_score(sheet, teacher, person, course, student):
    homework, other = sheet(), person("bo", course)
    (asked,), _ = homework.questions(student), homework.questions(other)
    asked.answer({"sum-xy": "-1"})
    asked.answer(asked.some(1))
    assert "is saved" in opened(teacher, f"{homework.path}/edit/", "title")(hints="never").text
    page = opened(teacher, f"{homework.path}/edit/", "title")(penalty="50")
    assert "0 would gain and 1 would lose" in page.text
    assert "penalty from 0 to 50" in page.text
    assert "is saved" not in page.text
    assert (homework.points(student), Event.objects.count()) == (2, 1)
    assert "is saved" in confirmed(teacher, page).text
    assert (homework.points(student), Event.objects.count(), ok(teacher.api(homework.path))["versions"]) == (1, 2, 100)


def test_a_time_factor_asks_before_it_moves_a_clock(sheet, teacher, course, student):
    exam = sheet(**EXAM)
    exam.start(student)
    page = opened(teacher, f"/courses/{course.pk}/people/{student.member.pk}/", "time_factor")(time_factor="2")
    assert "The clock would change for 1 student" in page.text
    assert exam.own(student)["closes_at"][11:16] == "09:50"
    confirmed(teacher, page)
    assert exam.own(student)["closes_at"][11:16] == "10:40"


def test_each_preview_is_what_then_happens(sheet, teacher, student, clock):
    homework = sheet([{}, {}], due_at=DUE)
    first, second = homework.questions(student)
    first.answer(first.some(1))
    clock.at(LATE)
    second.answer(second.some(2))
    for method, path, body, after in (
        ("PATCH", f"{homework.path}/students/ada", {"due_at": NEXT_WEEK}, 6),
        ("POST", f"/items/{homework.items[0]}/drop", {"reason": "Why"}, 4),
        ("POST", f"/items/{homework.items[0]}/drop", {"reason": "Why", "dropped": False}, 6),
        ("POST", f"{first.path}/void", {"reason": "Why"}, 4),
        ("PATCH", f"{homework.path}/students/ada", {"due_at": None}, 0),
    ):
        before = homework.points(student)
        assert moved(teacher.api(f"{path}?preview=true", body, method=method)) == [("ada", before, after)]
        assert homework.points(student) == before
        ok(teacher.api(path, body, method=method))
        assert homework.points(student) == after


def test_an_exceptions_form_left_open_takes_back_no_late_day(sheet, teacher, course, student, clock):
    update_course(teacher.user, course.pk, late_days=3)
    homework = sheet(due_at=DUE)
    clock.at("2027-03-02T11:00Z")
    ok(student.api(f"{homework.path}/late-days/1", {}))
    send = opened(teacher, f"{homework.path}/students/{student.user.pk}/", "due_at")
    ok(student.api(f"{homework.path}/late-days/2", {}))
    send(extra_attempts="1")
    assert (homework.work(student)["late_days"], homework.work(student)["extra_attempts"]) == (2, 1)


def test_a_refused_button_saves_nothing_and_leaves_the_builder_working(teacher, course):
    id = ok(teacher.api(f"/courses/{course.pk}/problem-sets", {"title": "Empty", "items": []}))["id"]
    path = f"/problem-sets/{id}/edit/"
    refused = opened(teacher, path, "title")(title="Renamed", action="publish")
    assert ("at least one question" in refused.text, ProblemSet.objects.get().title) == (True, "Empty")
    teacher.post(path, form_with("title", refused.text, path).values())
    assert ProblemSet.objects.get().title == "Renamed"


def test_a_change_of_kind_says_what_else_it_changed(teacher, course):
    id = ok(teacher.api(f"/courses/{course.pk}/problem-sets", {"title": "Sheet", "items": []}))["id"]
    page = opened(teacher, f"/problem-sets/{id}/edit/", "title")(kind="exam")
    assert "That also changed attempts from 3 to no limit" in page.text

import pytest
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.courses.models import Course

SIGN_UP = {"name": "Bo", "username": "bo", "password1": "a good password", "password2": "a good password"}


def roles(course):
    return dict(course.memberships.values_list("user__username", "role"))


def test_a_teacher_creates_a_course_in_a_real_time_zone(teacher):
    assert teacher.post("/courses/new/", {"title": "New", "time_zone": "Mars/Olympus"}).status_code == 200
    teacher.post("/courses/new/", {"title": "New", "time_zone": "Asia/Tokyo", "notation": "J, m, c"})
    assert roles(Course.objects.get(time_zone="Asia/Tokyo", notation="J, m, c")) == {"teacher": "instructor"}


def test_a_newcomer_signs_up_through_the_link_as_a_student_only(client, course):
    client.post(f"/join/{course.join_code}/", {**SIGN_UP, "is_admin": "on", "can_teach": "on", "role": "instructor"})
    assert roles(course)["bo"] == "student"
    assert User.objects.filter(username="bo", is_admin=False, can_teach=False).exists()
    assert client.get(f"/courses/{course.pk}/").status_code == 200


@pytest.mark.parametrize(("username", "cause"), [("ADA", "taken"), ("Demo-student-1", "sample course")])
def test_a_username_that_is_not_free_is_refused(client, course, student, username, cause):
    assert cause in client.post(f"/join/{course.join_code}/", {**SIGN_UP, "username": username}).text


def test_opening_the_link_joins_nobody_and_joining_keeps_a_role(person, teacher, course):
    other, link = person("bo"), f"/join/{course.join_code}/"
    other.get(link)
    assert "bo" not in roles(course)
    other.post(link)
    teacher.post(link)
    assert roles(course) == {"teacher": "instructor", "bo": "student"}


@pytest.mark.parametrize("action", ["new", "off"])
def test_a_revoked_link_admits_nobody(client, teacher, course, action):
    teacher.post(f"/courses/{course.pk}/join-link/", {"action": action})
    assert client.post(f"/join/{course.join_code}/", SIGN_UP).status_code == 404
    assert client.post("/join/None/", SIGN_UP).status_code == 404


def test_a_course_keeps_an_instructor(teacher, course, student):
    own = f"/courses/{course.pk}/people/{course.memberships.get(user=teacher.user).pk}/"
    for change in {"role": "assistant", "time_factor": 1}, {"action": "drop"}:
        assert "needs an instructor" in teacher.post(own, change).text
    teacher.post(f"/courses/{course.pk}/people/{student.member.pk}/", {"role": "instructor", "time_factor": 1})
    teacher.post(own, {"role": "assistant", "time_factor": 1})
    assert roles(course) == {"teacher": "assistant", "ada": "instructor"}


def test_a_dropped_student_keeps_their_work_and_cannot_let_themselves_in(teacher, course, student, question, keys):
    page = f"/courses/{course.pk}/people/{student.member.pk}/"
    student.answer(question, slope=keys["slope"])
    teacher.post(page, {"action": "drop"})
    assert student.post(f"/join/{course.join_code}/").status_code == 403
    assert student.get(f"/questions/{question.pk}/").status_code == 404
    assert "Ada" in teacher.get(f"/courses/{course.pk}/people/?dropped").text
    teacher.post(page, {"action": "restore"})
    assert student.points(question) == 2


def test_a_dropped_place_elsewhere_bars_a_password_link(teacher, course, student, rival):
    rival.course.memberships.create(user=student.user, role="student", dropped_at=timezone.now())
    page = teacher.post(f"/courses/{course.pk}/people/{student.member.pk}/", {"action": "reset"})
    assert "from an administrator" in page.text


def test_a_course_is_made_and_changed_by_the_api(teacher):
    id = teacher.api("/courses", {"title": "New", "late_days": 3}).json()["id"]
    for wrong in {"time_zone": "Mars/Olympus"}, {"title": " "}, {"late_days": -1}, {"notation": "x"}:
        assert teacher.api(f"/courses/{id}", wrong, "PATCH").json()["detail"].startswith(next(iter(wrong)))
    changed = teacher.api(f"/courses/{id}", {"time_zone": "Asia/Tokyo"}, "PATCH").json()
    assert (changed["title"], changed["time_zone"], changed["late_days"]) == ("New", "Asia/Tokyo", 3)


def test_a_section_and_a_time_factor_from_one_to_five(teacher, course, student):
    call = f"/courses/{course.pk}/members/{student.member.pk}"
    assert [teacher.api(call, {"time_factor": wrong}, "PATCH").status_code for wrong in (0.9, 5.01, 1.234)] == [422] * 3
    teacher.api(call, {"time_factor": 1.5}, "PATCH")
    changed = teacher.api(call, {"section": "B"}, "PATCH").json()
    assert (changed["time_factor"], changed["section"], changed["role"]) == (1.5, "B", "student")


@pytest.mark.parametrize(
    ("query", "found"),
    [("search=zola,+EMILE", ["ez"]), ("search=É", ["teacher", "ez"]), ("section=B", ["ada"])],
)
def test_people_are_found_whatever_the_case_or_accents(person, teacher, course, student, query, found):
    person("ez", course, name="Émile Zola")
    course.memberships.filter(user=student.user).update(section="B")
    members = teacher.api(f"/courses/{course.pk}/members?{query}").json()["items"]
    assert {each["username"] for each in members} == set(found)

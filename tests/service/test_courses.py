import pytest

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
    assert "needs an instructor" in teacher.post(own, {"role": "assistant"}).text
    teacher.post(f"/courses/{course.pk}/people/{student.member.pk}/", {"role": "instructor"})
    teacher.post(own, {"role": "assistant"})
    assert roles(course) == {"teacher": "assistant", "ada": "instructor"}


def test_a_removed_student_loses_access_but_not_their_work(teacher, course, student, question, keys):
    student.answer(question, slope=keys["slope"])
    teacher.post(f"/courses/{course.pk}/people/{student.member.pk}/", {"role": "student", "action": "remove"})
    assert student.get(f"/questions/{question.pk}/").status_code == 404
    student.post(f"/join/{course.join_code}/")
    assert student.points(question) == 2

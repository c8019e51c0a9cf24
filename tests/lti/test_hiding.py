"""What the LMS hides stays hidden."""

import re

import pytest

from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import Assignment
from lossquiz.courses.models import Membership
from tests.lti.conftest import Tab
from tests.lti.mock_lms import INSTRUCTOR, OBSERVER, VOCABULARY
from tests.lti.test_people import tie

EXAM = {"kind": "exam", "minutes": 30}


def published(user, course, title, **policy):
    made = create_problem_set(user, course.pk, [ItemSpec("best-slope", 8)], title=title, **policy)
    publish(user, made.pk)
    made.refresh_from_db()
    return made


def can_start(tab, exam):
    return tab.post(f"/problem-sets/{exam.pk}/start/").status_code == 302


@pytest.mark.parametrize("is_opened", [False, True], ids=["only picked", "opened by its teacher"])
def test_a_hidden_exam_cannot_be_reached_from_another_link(lms, is_opened):
    lms.assign()
    exam = published(lms.teacher, lms.course, "Final exam", **EXAM)
    published(lms.teacher, lms.course, "Extra practice")
    (item,), (whole_course,) = lms.pick(exam.pk), lms.pick("/")
    if is_opened:
        lms.open("teacher", INSTRUCTOR, item=item, link="exam")
    lms.hidden.add("exam")
    for tab in lms.open("ada", item=lms.item), lms.open("ada", item=whole_course, link="all"):
        listed = tab.get(f"/courses/{lms.course.pk}/").text
        assert ("Final exam" in listed, "Extra practice" in listed) == (False, True)
        refused = tab.get(f"/problem-sets/{exam.pk}/")
        assert (refused.status_code, "by its own link" in refused.text, can_start(tab, exam)) == (403, True, False)
    assert not Assignment.objects.exclude(started_at=None).exists()

    lms.hidden.clear()
    assert can_start(lms.open("ada", item=item, link="exam"), exam)


def test_a_hidden_sets_questions_cannot_be_reached_by_their_numbers(lms):
    lms.open("ada", link="other")
    question = issue(lms.assign().set, lms.member("ada").user_id, "graded").get()
    tab, path = lms.open("ada", link="other"), f"/questions/{question.pk}/"
    assert (tab.get(path).status_code, tab.post(path, {"slope": "1"}).status_code) == (403, 403)
    assert lms.open("ada", item=lms.item).get(path).status_code == 200


def test_a_password_opens_no_hidden_set_and_students_outside_the_lms_lose_nothing(lms, person, teacher, course, later):
    ada, outsider = person("ada", course, email="ada@x.test"), person("bob", course)
    exam = published(teacher.user, course, "Final exam", **EXAM)
    tie(lms, teacher, course)
    (item,), path = lms.pick(exam.pk), f"/problem-sets/{exam.pk}/"
    lms.launch(lms.claims("a", "Learner", email="ada@x.test"))
    assert (ada.get(path).status_code, outsider.get(path).status_code) == (403, 200)
    picker = Tab(lms.launch(lms.picker_claims())).landing.text
    assert "1 student signs in without the LMS" in picker
    assert not re.search('name="publish" checked', picker)

    (match,) = teacher.api(f"/courses/{course.pk}/lms/matches").json()["items"]
    teacher.api(f"/courses/{course.pk}/lms/matches/{match['id']}", {"same": True})
    assert ada.api(f"/courses/{course.pk}/problem-sets").json()["count"] == 0
    assert ada.api(f"/problem-sets/{exam.pk}/start", {}).status_code == 403
    lms.open("a", item=item, link="exam")
    assert ada.get(path).status_code == 200
    later(hours=13)
    assert ada.get(path).status_code == 403
    assert can_start(lms.open("a", item=item, link="exam"), exam)
    later(hours=13)
    assert ada.get(path).status_code == 200


def test_an_observer_opens_no_exam_and_a_pretend_student_does(lms):
    lms.assign(**EXAM)
    unlinked = published(lms.teacher, lms.course, "Resit", **EXAM)
    tab = lms.open("parent", OBSERVER, item=lms.item)
    assert ("does not list you as one" in tab.landing.text, "Resit" in tab.landing.text) == (True, False)
    assert (can_start(tab, lms.set), can_start(tab, unlinked)) == (False, False)
    pretend = lms.claims("view", "Learner", f"{VOCABULARY}system/person#TestUser", item=lms.item)
    assert can_start(Tab(lms.launch(pretend)), lms.set)
    assert Membership.objects.filter(is_test=True).count() == 2

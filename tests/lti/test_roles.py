"""Roles, when launches and the roster disagree, and what else the LMS says of people and courses."""

import csv
import io

import pytest

from lossquiz.courses.models import Course
from lossquiz.lti import monitoring
from lossquiz.lti.models import Platform
from lossquiz.rosters.enrolment import update_member
from tests.lti.conftest import Tab, deliver, text_of
from tests.lti.mock_lms import CLAIM, DESIGNER, INSTRUCTOR, LEARNER
from tests.lti.test_registration import invitation, opened


@pytest.fixture
def moodle(lms):
    lms.enrol("teacher", "teacher")
    lms.assign()
    deliver()
    return lms


def read_roster(lms):
    monitoring.sync_rosters(lms.teacher, lms.course.pk)
    deliver()


def sees_gradebook(lms, tab):
    return tab.get(f"/courses/{lms.course.pk}/gradebook/").status_code == 200


@pytest.mark.parametrize("by_hand", [None, "instructor", "student"])
@pytest.mark.parametrize("is_listed_first", [False, True])
def test_a_non_editing_teacher_is_an_assistant_and_a_role_set_by_hand_holds(moodle, is_listed_first, by_hand):
    role, seen = moodle.enrol("tutor", "non-editing teacher"), set()
    if is_listed_first:
        read_roster(moodle)
    moodle.open("tutor", role, item=moodle.item)
    deliver()
    assert moodle.member("tutor").role == "assistant"
    if by_hand:
        update_member(moodle.teacher, moodle.course.pk, moodle.member("tutor").pk, role=by_hand)
    for step in [read_roster, lambda lms: lms.open("tutor", role)] * 2:
        step(moodle)
        seen.add(moodle.member("tutor").role)
    assert seen == {by_hand or "assistant"}


def test_a_role_set_by_hand_before_the_first_launch_holds(moodle):
    role = moodle.enrol("tutor", "non-editing teacher")
    read_roster(moodle)
    update_member(moodle.teacher, moodle.course.pk, moodle.member("tutor").pk, role="instructor")
    moodle.open("tutor", role)
    read_roster(moodle)
    assert moodle.member("tutor").role == "instructor"


@pytest.mark.parametrize("has_roster", [False, True])
def test_a_teacher_who_switches_role_works_as_a_test_student_and_stays_a_teacher(lms, has_roster):
    if has_roster:
        lms.enrol("teacher", "teacher switched to student")
    lms.assign()
    for _ in range(2):
        tab = lms.open("teacher", LEARNER, item=lms.item)
        deliver()
        assert ("you are a test student" in tab.landing.text, sees_gradebook(lms, tab)) == (True, False)
    assert lms.answer("teacher", 4).assignment.member.is_test
    assert (lms.member("teacher").role, lms.cell("teacher"), lms.scores) == ("instructor", None, [])
    assert sees_gradebook(lms, lms.open("teacher", INSTRUCTOR))
    assert lms.course.memberships.count() == 2


@pytest.mark.parametrize("was", ["teacher", "non-editing teacher"])
def test_a_real_demotion_and_a_real_promotion_are_followed(moodle, was):
    as_staff = moodle.open("grace", moodle.enrol("grace", was), item=moodle.item)
    deliver()
    assert sees_gradebook(moodle, as_staff)
    at_once = moodle.open("grace", moodle.enrol("grace", "student"), item=moodle.item)
    assert not sees_gradebook(moodle, at_once)
    deliver()
    assert (moodle.member("grace").role, sees_gradebook(moodle, as_staff)) == ("student", False)
    assert at_once.get(at_once.path).status_code == (403 if was == "teacher" else 200)  # no work for the stand-in
    moodle.answer("grace", 4)
    assert moodle.cell("grace") == (8, 8)

    moodle.open("grace", moodle.enrol("grace", "teacher"))
    deliver()
    assert moodle.member("grace").role == "instructor"


def test_a_teacher_who_left_and_comes_back_as_a_student_is_one(moodle):
    moodle.open("grace", moodle.enrol("grace", "teacher"))
    moodle.rosters["maths"].pop()
    read_roster(moodle)
    moodle.open("grace", moodle.enrol("grace", "student"))
    assert (moodle.member("grace").role, moodle.member("grace").dropped_at) == ("student", None)


def test_a_designer_links_what_is_there_and_sees_no_grades(moodle):
    tab = Tab(moodle.launch(moodle.picker_claims("designer", DESIGNER)))
    assert "Slopes" in tab.landing.text
    assert 'name="JWT"' in tab.post("/lms/choose/", {"choice": moodle.set.pk}).text
    assert not sees_gradebook(moodle, tab)
    assert moodle.open("designer", DESIGNER, link="unchosen").get("/lms/choose/").status_code == 403


def test_the_gradebook_file_has_the_lmss_own_numbers_and_usernames(moodle):
    named = {"given_name": "Ada", "family_name": "de King", f"{CLAIM}lis": {"person_sourcedid": "00731"}}
    moodle.answer("ada", 4, **named, **{f"{CLAIM}ext": {"user_username": "aking"}})
    moodle.open("anonymous", name="No Body", **{f"{CLAIM}lis": {"person_sourcedid": "$Person.sourcedId"}})
    moodle.enrol("ada", "student"), moodle.enrol("anonymous", "student")
    moodle.enrol("bob", "student", name="Bob Lind", lis_person_sourcedid="B7", ext_user_username="blind")
    read_roster(moodle)
    form = {"layout": "moodle", "problem_sets": moodle.set.pk}
    file = moodle.open("teacher", INSTRUCTOR).post(f"/courses/{moodle.course.pk}/gradebook/export/", form)
    assert [row[:4] + row[5:] for row in csv.reader(io.StringIO(file.content.decode("utf-8-sig")))][1:] == [
        ["Ada", "de King", "00731", "aking", "8"],
        ["Bob", "Lind", "B7", "blind", ""],
        ["No", "Body", "", "", ""],
    ]


def test_groups_and_sections_become_sections_unless_one_was_set_here(unregistered):
    lms = unregistered
    opened(lms, invitation(lms))
    lms.platform = Platform.objects.get()
    lms.assign()

    def section(**variables):
        lms.open("ada", **lms.expanded({name.replace("_", "."): value for name, value in variables.items()}))
        return lms.member("ada").section

    assert section(Moodle_Person_userGroupIds="7", User_username="aking") == "Group 7"
    lms.open("bo", **lms.expanded({"com.instructure.User.sectionNames": '["GROUP7"]'}))
    assert lms.member("bo").section == "Group 7"
    assert section(Moodle_Person_userGroupIds="9,3") == "Group 3, Group 9"
    assert section(Moodle_Person_userGroupIds="") == ""
    assert section(com_instructure_User_sectionNames='["Tuesday, 9:00"]', Canvas_user_id="41") == "Tuesday, 9:00"
    assert (lms.member("ada").login, lms.member("ada").canvas_id) == ("aking", "41")
    update_member(lms.teacher, lms.course.pk, lms.member("ada").pk, section="Evening")
    assert section(Moodle_Person_userGroupIds="7") == "Evening"


@pytest.mark.parametrize(
    ("first", "given", "assumed", "is_asked"),
    [
        (INSTRUCTOR, "Asia/Tokyo", "Asia/Tokyo", False),
        (LEARNER, "Asia/Tokyo", "Asia/Tokyo", True),
        (INSTRUCTOR, "99", "UTC", True),
        (INSTRUCTOR, "$Person.address.timezone", "UTC", True),
    ],
)
def test_a_course_is_made_closed_to_joining_and_an_unknown_time_zone_is_asked(lms, first, given, assumed, is_asked):
    lms.open("first", first, item={"custom": {"time_zone": given}})
    course, tab = Course.objects.get(), lms.open("teacher", INSTRUCTOR)
    assert (course.title, course.time_zone, course.join_code) == ("Maths", assumed, None)
    assert ("Which time zone" in tab.landing.text) == is_asked
    assert "Which time zone" not in lms.open("ada").landing.text
    path = f"/courses/{course.pk}/lms/time-zone/"
    assert "valid choice" in text_of(tab.post(path, {"time_zone": "99"}, follow=True))
    assert "Which time zone" not in tab.post(path, {"time_zone": "UTC"}, follow=True).text
    assert Course.objects.get().time_zone == "UTC"

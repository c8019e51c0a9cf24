"""Rosters, students who are here already, and tying an LMS's course to one of ours."""

import re
from decimal import Decimal

import pytest

from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.courses.models import Membership
from lossquiz.lti import monitoring
from lossquiz.lti.models import Context, RosterJob, Visit
from lossquiz.rosters.merging.services import merge_members
from tests.lti.conftest import Tab, deliver, text_of
from tests.lti.mock_lms import CLAIM, INSTRUCTOR, LEARNER


def listed(*subs, role=LEARNER, **fields):
    return [{"user_id": sub, "roles": [role], **fields} for sub in subs]


def sync(lms, members, context="maths"):
    lms.rosters[context] = listed("teacher", role=INSTRUCTOR) + members
    tab = lms.open("teacher", INSTRUCTOR, context=context, link="first")
    page = f"/courses/{lms.member('teacher', context).course_id}/lms/"
    tab.post(page, {"sync": ""})
    deliver()
    return text_of(tab.get(page))


def enrolled():
    return set(Membership.objects.filter(role="student").values_list("lms_people__sub", flat=True))


def tie(lms, teacher, course, context="maths"):
    code = re.search(r'readonly value="(.*?)"', teacher.get(f"/courses/{course.pk}/lms/").text)[1]
    return lms.open("teacher", INSTRUCTOR, context=context).post("/lms/tie/", {"code": f" {code}\n"}, follow=True)


def test_fact_24_a_roster_is_read_by_pages_and_a_sync_keeps_work_and_accommodations(lms, later):
    question, subs = lms.assign().answer("ada", 4), [f"s{number}" for number in range(120)]
    Membership.objects.filter(pk=lms.member("ada").pk).update(time_factor=Decimal("1.5"))
    lms.open("pretend", "http://purl.imsglobal.org/vocab/lti/system/person#TestUser")
    sync(lms, listed(*subs) + listed("ada", "never", status="Inactive"))
    assert (enrolled(), lms.calls["roster"]) == ({*subs, "pretend"}, 3)
    sync(lms, listed("ada", name="Ada King"))
    assert enrolled() == {"ada", "pretend"}
    ada = lms.member("ada")
    assert (ada.user, ada.user.name, ada.time_factor) == (question.student, "Ada King", Decimal("1.5"))
    assert lms.cell("ada") == (8, 8)
    lms.open("s1")
    assert "s1" in enrolled()


@pytest.mark.parametrize(
    ("reply", "cause", "is_retried"),
    [
        ((500, "", {}), "answered 500", True),
        ((403, {"error": "above_response_limit"}, {}), "above_response_limit", False),
        ((200, "<html>", {}), "not JSON", True),
        ((200, {"members": [{"roles": []}]}, {}), "no members.0.user_id", False),
        ((200, {}, {}), "no members", False),
        ((200, {"members": []}, {"Link": '<?from=at%2C1>; rel="next"'}), "circle", False),
        ((302, "", {"Location": "/roster/maths"}), "answered 302", False),
    ],
)
def test_fact_24_a_failed_page_deactivates_nobody(lms, later, reply, cause, is_retried):
    sync(lms, listed("ada", "bob"))
    lms.page_size, lms.fault = 1, lambda request: reply if "from" in request.query else None
    assert cause in sync(lms, listed("bob"))
    assert (enrolled(), RosterJob.objects.exists()) == ({"ada", "bob"}, is_retried)
    lms.fault = lambda request: None
    later(minutes=2)
    deliver()
    assert enrolled() == ({"bob"} if is_retried else {"ada", "bob"})


def test_a_launch_has_the_roster_read_once_a_day_and_outranks_it(lms, later):
    lms.rosters["maths"] = listed("bob")
    for _ in range(2):
        lms.open("ada"), lms.open("teacher", INSTRUCTOR)
        deliver()
    assert (enrolled(), lms.calls["roster"]) == ({"ada", "bob"}, 1)
    later(hours=25)
    lms.open("bob")
    deliver()
    assert (enrolled(), lms.member("teacher").dropped_at) == ({"bob"}, None)

    lms.rosters["maths"] = []
    monitoring.sync_rosters(lms.member("teacher").user, lms.member("teacher").course_id)
    deliver()
    assert (enrolled(), "empty roster" in Context.objects.get().roster_problem) == ({"bob"}, True)


def test_a_lookalike_waits_for_the_instructor_and_then_has_their_work(lms, person, teacher, course):
    ada = person("ada", course, email="ada@x.test")
    Membership.objects.filter(pk=ada.member.pk).update(time_factor=2)
    homework = create_problem_set(teacher.user, course.pk, [ItemSpec("best-slope", Decimal(8))], title="Slopes")
    publish(teacher.user, homework.pk)
    question = issue(homework, ada.user.pk, "graded").get()
    ada.answer(question, slope=question.keys.latest().parts["slope"]["key"])
    assert "now opens “Risk”. Students who are here already" in tie(lms, teacher, course).text
    assert lms.member("teacher").user == teacher.user
    (item,) = lms.pick(homework.pk)

    for sub in "real", "impostor":
        reply = lms.launch(lms.claims(sub, LEARNER, item=item, email="ADA@x.test"))
        assert "needs to confirm" in reply.text
    assert not Visit.objects.exclude(user=teacher.user).exists()
    for tab in lms.open("teacher", INSTRUCTOR, item=item), Tab(lms.launch(lms.picker_claims())):
        assert f'/courses/{course.pk}/lms/">Confirm who 2 students are' in tab.landing.text
    matches = f"/courses/{course.pk}/lms/matches"
    real, impostor = teacher.api(matches).json()["items"]
    assert real["lookalike"] == "ada"
    teacher.post(f"/courses/{course.pk}/lms/", {"same": f"{real['id']} {impostor['id']}"})
    assert teacher.api(matches).json()["count"] == 2
    teacher.post(f"/courses/{course.pk}/lms/", {"same": real["id"]})
    assert teacher.api(f"{matches}/{impostor['id']}", {"same": True}).status_code == 409
    teacher.api(f"{matches}/{impostor['id']}", {"same": False})

    assert f"/questions/{question.pk}/" in lms.open("real", item=item, name="Someone").landing.text
    assert lms.open("impostor", item=item).get(f"/questions/{question.pk}/").status_code == 404
    assert (lms.cell("real"), lms.cell("impostor")) == ((2, 8), None)
    assert (lms.member("real").time_factor, lms.member("real").user.name) == (2, "Ada")
    lms.open("real", context="physics")
    assert lms.member("real", "physics").user != ada.user

    (link,) = [each for each in teacher.api(f"/courses/{course.pk}/lms/links").json()["items"] if each["problem_set"]]
    assert link["scores"] == {"sent": 1, "nothing": 1}
    first = teacher.api(f"/courses/{course.pk}/lms/links/{link['id']}/scores").json()["items"][0]
    assert (first["username"], first["status"], first["points"]) == ("ada", "sent", 2)


def test_a_merge_takes_the_launch_and_the_column_along_and_opens_no_other_course(lms, person):
    question = lms.assign().answer("ada", 4)
    launched, teacher, own = lms.member("ada"), lms.member("teacher").user, person("lovelace", lms.course)
    tab = lms.open("ada")
    merge_members(teacher, lms.course.pk, own.member.pk, launched.pk)
    assert (lms.member("ada"), lms.cell("ada")) == (own.member, (8, 8))
    assert [each.get(f"/questions/{question.pk}/").status_code for each in (tab, own)] == [200, 200]
    lms.open("ada", context="physics", name="Renamed")
    assert lms.member("ada", "physics").user != own.user


def test_confirming_a_match_merges_the_account_that_another_section_made(lms, person, teacher, course):
    ada = person("ada", course, name="Ada King")
    for section in "maths", "evening":
        tie(lms, teacher, course, section)
        sync(lms, listed("a", name="Ada King"), section)
    matches = f"/courses/{course.pk}/lms/matches"
    for match, same in zip(teacher.api(matches).json()["items"], [False, True], strict=True):
        teacher.api(f"{matches}/{match['id']}", {"same": same})
    assert list(course.memberships.filter(role="student")) == [ada.member]
    assert lms.member("a") == lms.member("a", "evening") == ada.member


def test_a_roster_brings_up_every_lookalike_at_once(lms, person, teacher, course):
    person("ada", course, name="Ada King"), person("bob", course)
    Membership.objects.filter(user__username="bob").update(student_number="B7")
    tie(lms, teacher, course)
    page = sync(lms, listed("a", name="ada king") + listed("b", lis_person_sourcedid="B7") + listed("c", name="New"))
    assert "Confirm all 2" in page
    assert "needs to confirm" in lms.launch(lms.claims("d", LEARNER) | {f"{CLAIM}lis": {"person_sourcedid": "B7"}}).text


def test_each_namesake_is_offered_before_a_new_account_is_made(lms, person, teacher, course):
    first, second = (person(each, course, name="Wei Zhang").user for each in ("wei1", "wei2"))
    tie(lms, teacher, course)
    sync(lms, listed("wei", "newcomer", name="Wei Zhang"))
    matches = f"/courses/{course.pk}/lms/matches"

    def answer(same):
        match = teacher.api(matches).json()["items"][0]
        teacher.api(f"{matches}/{match['id']}", {"same": same})
        return match["lookalike"]

    assert [answer(False), answer(True)] == [first.username, second.username]
    assert lms.member("wei").user == second
    assert answer(False) == first.username
    assert lms.member("newcomer").user not in (first, second)


def test_sections_share_a_course_and_a_move_between_them_drops_nobody(lms, teacher, course):
    for section in "maths", "evening":
        tie(lms, teacher, course, section)
        sync(lms, listed("ada", name="Ada"), section)
    sync(lms, [], "maths")
    assert course.memberships.filter(role="student").count() == 1
    sync(lms, [], "evening")
    assert course.memberships.filter(role="student").count() == 0


def test_a_tie_needs_a_fresh_code_and_leaves_no_work_behind(lms, teacher, course, later):
    code = re.search(r'readonly value="(.*?)"', teacher.get(f"/courses/{course.pk}/lms/").text)[1]
    assert lms.open("ada").post("/lms/tie/", {"code": code}).status_code == 403
    later(minutes=61)
    for stale in code, "made-up":
        assert "mistyped" in lms.open("teacher", INSTRUCTOR).post("/lms/tie/", {"code": stale}).text
    lms.assign().answer("ada", 1)
    assert "left behind" in tie(lms, teacher, course).text
    assert Context.objects.get().course == lms.course

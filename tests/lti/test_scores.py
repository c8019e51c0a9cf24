import time
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from lossquiz.assessment.building import services
from lossquiz.assessment.corrections import extensions, overrides, regrading
from lossquiz.assessment.corrections.tasks import regrade_batches
from lossquiz.assessment.grading.signals import score_changed
from lossquiz.lti import keys, outbound
from lossquiz.lti.models import Score, ScoreJob, Site
from lossquiz.lti.syncing import SiteSync
from lossquiz.notices.finding import notices_of
from lossquiz.rosters.enrolment import update_member
from tests.lti.conftest import deliver, text_of
from tests.lti.mock_lms import AGS, EXCUSED, INSTRUCTOR, LOSE_REPLY


def on_scores(reply):
    return lambda request: reply if request.steps[-1] == "scores" else None


def in_hours(hours):
    return timezone.now() + timedelta(hours=hours)


def override(lms, question, points):
    overrides.override(lms.teacher, question.pk, Decimal(points), "Seen")


def grant(lms, sub, **fields):
    extensions.grant(lms.teacher, lms.set.pk, lms.member(sub).user_id, **fields)


def state():
    deliver()
    return Score.objects.get().state


def test_facts_14_16_19_a_score_is_sent_whole_and_only_when_it_changes(lms, later):
    lms.assign().open("ada", item=lms.item)
    assert (lms.cell("ada"), lms.scores) == (None, [])
    lms.answer("ada", 2)
    assert lms.cell("ada") == (4, 8)
    later(seconds=2)
    lms.gradebook["maths.week-1", "ada"] = "edited by the teacher"
    lms.answer("ada", 2)
    other_host = {"lineitem": f"http://localhost:{lms.server.server_port}/columns/maths.week-1?type=1"}
    lms.open("ada", item=lms.item, **{AGS: other_host})
    assert lms.cell("ada") == "edited by the teacher"
    tab = lms.open("teacher", INSTRUCTOR, item=lms.item)
    tab.post(tab.path)
    assert lms.cell("ada") == (4, 8)
    assert (len(lms.scores), lms.calls["token"], ScoreJob.objects.count()) == (2, 1, 0)


def test_fact_17_the_latest_score_wins_and_stamps_are_a_second_apart(lms, later):
    question = lms.assign().answer("ada", 1)
    lms.answer("ada", 4)
    assert lms.cell("ada") == (8, 8)
    override(lms, question, 5)
    deliver()
    override(lms, question, 3)
    later(seconds=1)
    assert lms.cell("ada") == (3, 8)
    assert lms.calls["columns"] == len(lms.scores)


def test_a_change_during_a_call_is_sent_after_it(lms, later, monkeypatch):
    question, call = lms.assign().answer("ada", 4), outbound.call

    def interrupted(method, url, *arguments, **options):
        if "/scores" in url and not lms.scores:
            override(lms, question, 1)
            assert SiteSync.claim(lms.platform.site_id) is None
        return call(method, url, *arguments, **options)

    monkeypatch.setattr(outbound, "call", interrupted)
    deliver()
    later(seconds=1)
    deliver()
    assert [score["scoreGiven"] for score in lms.scores] == [8, 1]


def test_a_call_whose_reply_was_lost_is_not_taken_to_have_failed(lms, later):
    question = lms.assign().answer("ada", 1)
    deliver()
    later(seconds=2)
    override(lms, question, 7)
    lms.fault = on_scores(LOSE_REPLY)
    assert lms.cell("ada") == (7, 8)
    lms.fault = on_scores(None)
    override(lms, question, 2)
    later(seconds=2)
    assert lms.cell("ada") == (2, 8)


def test_a_change_of_points_reaches_everybody(lms, later):
    lms.assign().answer("ada", 4), lms.answer("bob", 1)
    deliver()
    later(seconds=1)
    services.update_problem_set(lms.teacher, lms.set.pk, {lms.set.items.get().pk: services.ItemSpec("best-slope", 20)})
    assert (lms.cell("ada"), lms.cell("bob")) == ((20, 20), (5, 20))


def test_no_zero_that_no_work_earned_replaces_what_was_entered_in_the_lms(lms, later):
    entered = {"absent": EXCUSED, "unreadable": (7, 8), "too late": EXCUSED}
    lms.assign(due_at=in_hours(1))
    lms.gradebook = {("maths.week-1", sub): cell for sub, cell in entered.items()}
    lms.open("absent", item=lms.item), lms.answer("unreadable", 0, wrong="1 +* 2"), lms.answer("wrong", 0)
    later(hours=2)
    lms.answer("too late", 4)
    tab = lms.open("teacher", INSTRUCTOR, item=lms.item)
    tab.post(tab.path)
    assert {sub: lms.cell(sub) for sub in [*entered, "wrong"]} == entered | {"wrong": (0, 8)}
    assert tab.get(tab.path).text.count("No work") == 3

    override(lms, question := lms.member("absent").user.questions.get(), 0)
    assert lms.cell("absent") == (0, 8)
    later(seconds=2)
    override(lms, question, 5)
    assert lms.cell("absent") == (5, 8)
    later(seconds=2)
    overrides.override(lms.teacher, question.pk, None, "The wrong student")
    assert lms.cell("absent") is None
    assert set(lms.submissions) == {("maths.week-1", "wrong")}


def test_after_a_reset_a_new_student_gets_nothing_for_an_overdue_set(lms, later):
    lms.enrol("teacher", "teacher"), lms.enrol("ada", "student")
    lms.assign(due_at=in_hours(1)).answer("ada", 4)
    deliver()
    later(days=180)
    lms.reset(), lms.enrol("newcomer", "student")
    lms.open("teacher", INSTRUCTOR, item=lms.item)
    deliver()
    assert (lms.member("newcomer").role, lms.gradebook) == ("student", {})


def test_a_zero_from_an_earlier_version_stays_until_an_extension(lms, later):
    lms.assign(due_at=in_hours(1)).open("ada", item=lms.item)
    later(hours=2)
    lms.gradebook["maths.week-1", "ada"] = 0, 8
    Score.objects.update(points=0, out_of=8, is_confirmed=True)
    assert (lms.cell("ada"), lms.scores) == ((0, 8), [])
    grant(lms, "ada", due_at=in_hours(5))
    assert lms.cell("ada") is None


def test_fact_18_only_the_first_work_is_a_submission_and_it_keeps_its_time(lms, later):
    question = lms.assign(due_at=in_hours(1), verdicts="after_close").answer("ada", 1)
    later(hours=2)
    deliver()
    later(seconds=2)
    override(lms, question, 7)
    assert lms.cell("ada") == (7, 8)
    (submitted_at,) = lms.submissions["maths.week-1", "ada"]
    assert abs(submitted_at - question.submissions.get().arrived_at) < timedelta(milliseconds=1)


def test_fact_18_a_score_arrives_where_canvas_allows_no_more_attempts(lms, later):
    lms.attempts = 0
    lms.assign().answer("ada", 4)
    deliver()
    later(seconds=2)
    assert (lms.cell("ada"), state()) == ((8, 8), "sent")


@pytest.mark.parametrize("verdicts", ["after_close", "on_release"])
def test_a_hidden_score_waits_for_its_release(lms, later, verdicts):
    lms.assign(due_at=in_hours(1), verdicts=verdicts).answer("ada", 3)
    assert (state(), lms.scores) == ("withheld", [])
    later(hours=2)
    if verdicts == "on_release":
        assert (state(), lms.scores) == ("withheld", [])
        services.release(lms.teacher, lms.set.pk)
    assert lms.cell("ada") == (6, 8)


def test_a_refusal_to_clear_a_score_does_not_lose_its_release(lms, later):
    question = lms.assign(due_at=in_hours(1), verdicts="after_close").answer("ada", 3)
    later(hours=2)
    assert lms.cell("ada") == (6, 8)
    later(seconds=2)
    lms.fault = on_scores((400, "scoreGiven is required", {}))
    grant(lms, "ada", due_at=in_hours(1))
    override(lms, question, 7)
    assert state() == "failed"
    teacher = question.item.problem_set.course.memberships.get(role="instructor").user
    assert [each.text for each in notices_of(teacher)] == ["The LMS has refused 1 score."]
    lms.fault = on_scores(None)
    later(hours=2)
    assert (lms.cell("ada"), notices_of(teacher)) == ((7, 8), [])


def test_a_voided_question_and_a_dropped_one_reach_the_lms(lms, later):
    question = lms.assign().answer("ada", 4)
    services.add_item(lms.teacher, lms.set.pk, services.ItemSpec("best-constant", 2))
    assert lms.cell("ada") == (8, 10)
    later(seconds=2)
    overrides.void(lms.teacher, question.pk, "Leaked")
    assert lms.cell("ada") is None
    later(seconds=2)
    lms.answer("ada", 2)
    overrides.drop(lms.teacher, lms.set.items.last().pk, "Unclear")
    assert lms.cell("ada") == (4, 8)


def test_a_restored_student_gets_what_changed_while_they_were_dropped(lms, later):
    lms.assign(due_at=in_hours(1), verdicts="after_close").answer("ada", 1)
    update_member(lms.teacher, lms.course.pk, lms.member("ada").pk, dropped=True)
    later(hours=2)
    assert (state(), lms.scores) == ("left", [])
    update_member(lms.teacher, lms.course.pk, lms.member("ada").pk, dropped=False)
    assert lms.cell("ada") == (2, 8)


def test_fact_20_staff_and_guests_get_no_score(lms, later):
    lms.assign(due_at=in_hours(1))
    lms.answer("promoted", 4), lms.answer("parent", 4, role="Mentor")
    for sub in "teacher", "promoted":
        lms.open(sub, INSTRUCTOR, item=lms.item)
    later(hours=2)
    deliver()
    assert not lms.calls["columns"]


@pytest.mark.parametrize(
    ("status", "advice"), [(400, "can grade"), (403, "can grade"), (422, "published"), (404, "deleted"), (412, "tool")]
)
def test_facts_9_20_21_a_refused_score_is_parked_with_its_cause_until_resent(lms, later, status, advice):
    lms.assign().answer("ada", 4)
    lms.fault = on_scores((status, {"errors": {"message": "Not a student & <i>so on"}}, {}))
    deliver()
    later(hours=2)
    assert (state(), lms.calls["columns"]) == ("failed", 1)
    tab = lms.open("teacher", INSTRUCTOR, item=lms.item)
    assert all(words in text_of(tab.landing) for words in (f"answered {status}", "“Not a student &", advice))
    assert "Not sent: 1" in tab.get(f"/courses/{lms.course.pk}/lms/").text
    lms.fault = on_scores(None)
    assert "Waiting" in tab.post(tab.path, {"failed": ""}, follow=True).text
    assert (lms.cell("ada"), Score.objects.get().cause) == ((8, 8), "")


@pytest.mark.parametrize(
    "fault",
    [
        (429, "", {}),
        (403, "403 Forbidden (Rate Limit Exceeded)", {}),
        (500, "<h1>Oops</h1>", {}),
        (400, {"errors": "Provided timestamp is older than the last"}, {}),
        (409, "", {}),
    ],
    ids=lambda fault: fault[0],
)
def test_fact_22_a_passing_fault_is_tried_again_after_a_wait(lms, later, fault):
    lms.assign().answer("ada", 4)
    lms.fault = on_scores(fault)
    assert state() == "retrying"
    lms.fault = on_scores(None)
    later(seconds=2)
    assert lms.cell("ada") == (8, 8)


def test_fact_22_retry_after_stops_the_whole_site(lms, later):
    lms.assign().answer("ada", 4), lms.answer("bob", 4)
    lms.fault = on_scores((429, "", {"Retry-After": "120"}))
    deliver()
    later(seconds=100)
    deliver()
    assert (lms.calls["columns"], ScoreJob.waiting().count()) == (1, 0)
    lms.fault = on_scores(None)
    later(seconds=21)
    assert lms.cell("ada") == lms.cell("bob") == (8, 8)


def test_a_column_that_keeps_failing_holds_up_no_other_and_no_roster(lms, later):
    lms.assign(due_at=in_hours(1), verdicts="after_close")
    for number in range(8):
        lms.answer(f"s{number}", 0)
    lms.open("teacher", INSTRUCTOR, item=lms.item, link="sound")
    later(hours=2)
    lms.rosters["physics"] = [{"user_id": "bob", "roles": ["Learner"]}]
    lms.open("ada", context="physics")
    lms.fault = lambda request: (500, "", {}) if "maths.week-1" in request.steps else None
    Site.objects.update(failures=20)
    deliver()
    assert lms.calls["roster"] == 1
    later(seconds=31)
    lms.fault = lambda request: (429, "", {"Retry-After": "60"}) if "maths.week-1" in request.steps else None
    assert lms.cell("s7", "maths.sound") == (0, 8)


def test_a_time_out_is_tried_again(lms, later, monkeypatch):
    lms.assign().answer("ada", 4)
    with monkeypatch.context() as patch:
        patch.setattr(outbound, "REPLY_SECONDS", 0.05)
        lms.fault = lambda request: time.sleep(0.2) or (500, "", {})
        deliver()
    assert "did not answer in time" in Score.objects.get().cause
    lms.fault = on_scores(None)
    later(seconds=2)
    assert lms.cell("ada") == (8, 8)


def test_waits_grow_and_trying_ends(lms, later):
    lms.assign().answer("ada", 4)
    lms.fault, waits = on_scores((503, "", {})), []
    for failures in 5, 10, 15, 98:
        Score.objects.update(failures=failures)
        assert state() == "retrying"
        waits.append((ScoreJob.objects.get().leased_until - timezone.now()).total_seconds())
        later(hours=1, seconds=1)
    assert waits == sorted(waits)
    assert waits[0] < 10 < 3000 < waits[-1] <= 3600
    assert (state(), ScoreJob.objects.count()) == ("failed", 0)


def test_a_dead_syncs_site_is_taken_over_and_a_late_one_stands_down(lms, later):
    lms.assign().answer("ada", 4)
    stalled = SiteSync.claim(lms.platform.site_id)
    assert (lms.cell("ada"), ScoreJob.waiting().count()) == (None, 0)
    later(seconds=31)
    successor = SiteSync.claim(lms.platform.site_id)
    stalled.run()
    assert not lms.gradebook
    successor.run()
    assert lms.cell("ada") == (8, 8)


def test_a_regrade_that_lowers_a_score_is_sent(lms, later):
    lms.assign().answer("ada", 4)
    deliver()
    later(seconds=1)
    corrections = {"slope": {"key": "12345"}}
    regrade = regrading.preview(lms.teacher, lms.set.pk, "Wrong key", lms.set.items.get().pk, corrections=corrections)
    regrade_batches(list(regrade.jobs.values_list("pk", flat=True)))
    regrading.apply(lms.teacher, regrade.pk, may_lower=True)
    regrade_batches(list(regrade.jobs.values_list("pk", flat=True)))
    assert lms.cell("ada") == (6, 8)


def test_fact_23_the_audience_can_be_set_and_a_withdrawn_token_is_replaced(unregistered, later):
    lms = unregistered
    lms.audience = "https://api.brightspace.com/auth/token"
    lms.register()
    lms.assign().answer("ada", 4)
    deliver()
    lms.tokens.clear()
    lms.answer("bob", 4)
    deliver()
    later(seconds=2)
    assert (lms.cell("bob"), lms.calls["token"]) == ((8, 8), 2)


def test_our_key_is_rotated_with_no_failed_call(lms, later):
    """The LMS reads our keys twice a day, and never because it has met an unknown one."""
    (old,), seen = lms.published["keys"], []
    question, new = lms.assign().answer("ada", 0), keys.rotate()
    for points in range(1, 6):
        later(hours=12)
        override(lms, question, points)
        assert lms.cell("ada") == (points, 8)
        lms.read_keys()
        seen.append([key["kid"] for key in lms.published["keys"]])
    assert seen == [[old["kid"], new.kid]] * 3 + [[new.kid]] * 2
    assert [keys.rotate(at_once=True)] == keys.published()


def test_a_score_that_no_lms_wants_costs_one_query(lms, django_assert_num_queries):
    with django_assert_num_queries(1):
        score_changed.send(None, problem_set_id=1, student_ids=[1])


def test_the_instructors_pages_do_not_query_for_each_student(lms, django_assert_max_num_queries):
    lms.assign()
    for number in range(20):
        lms.open(f"student-{number}", item=lms.item)
    tab = lms.open("teacher", INSTRUCTOR, item=lms.item)
    for path in tab.path, f"/courses/{lms.course.pk}/lms/":
        with django_assert_max_num_queries(16):
            assert "Waiting" in tab.get(path).text

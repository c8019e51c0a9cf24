"""The administrator's status page."""

from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from lossquiz.assessment.grading.models import GradingJob
from lossquiz.core.work import dispatch
from lossquiz.core.work.jobs import MOST_TRIES
from lossquiz.core.work.sweeper import sweep
from lossquiz.lti.models import Context, Link, Person, Platform, Score, ScoreJob, Site
from lossquiz.ops.operations.queues import grant_one_more_try


@pytest.fixture
def admin(person):
    return person("root", is_admin=True)


@pytest.fixture
def pending(student, question, keys, monkeypatch):
    monkeypatch.setattr(dispatch, "at_once", lambda *_: None)
    return student.answer(question, slope=keys["slope"])


def queue(admin, kind):
    found = next(each for each in admin.api("/status").json()["queues"] if each["kind"] == kind)
    return [found[name] for name in ("waiting", "begun", "failed", "scheduled")]


def test_every_table_of_jobs_has_a_queue(admin):
    leased = {model.__name__ for model in apps.get_models() if hasattr(model, "leased_until")}
    assert {each["kind"] for each in admin.api("/status").json()["queues"]} == leased >= {"GradingJob", "ScoreJob"}


def test_a_draft_before_its_deadline_is_no_backlog(admin, student, question):
    student.api(f"/questions/{question.pk}/draft", {"answers": {"slope": "1"}}, method="PUT")
    assert queue(admin, "Draft") == [0, 0, 0, 1]
    assert "Every answer is graded" in admin.get("/status/").text


def test_the_oldest_ungraded_answer_is_a_problem_after_a_minute(admin, pending):
    assert queue(admin, "GradingJob") == [1, 0, 0, 0]
    assert admin.api("/status").json()["oldest_ungraded_at"] == pending["arrived_at"]
    assert "over a minute" not in admin.get("/status/").text
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        page = admin.get("/status/").text
    assert "over a minute" in page
    assert "3\xa0minutes ago" in page


def test_failed_jobs_are_named_and_can_be_retried(admin, student, question, pending):
    GradingJob.objects.update(tries=MOST_TRIES)
    assert queue(admin, "GradingJob") == [0, 0, 1, 0]
    assert f"GradingJob {pending['id']}" in admin.get("/status/").text
    assert admin.post("/status/jobs/User/retry/").status_code == 404
    assert "1 job will be tried again" in admin.post("/status/jobs/GradingJob/retry/", follow=True).text
    sweep()
    assert student.points(question) == 2


def test_a_restart_gives_a_failed_job_one_more_try(student, question, pending):
    GradingJob.objects.update(tries=MOST_TRIES)
    grant_one_more_try()
    sweep()
    assert student.points(question) == 2


def test_failed_sends_are_shown_by_cause_and_can_be_sent_again(admin, course):
    site = Site.objects.create(name="Canvas")
    context = Context.objects.create(site=site, course=course, title="Risk")
    link = Link.objects.create(context=context, platform=Platform.objects.create(site=site))
    for sub, state in enumerate(["failed", "failed", "retrying", "sent"]):
        learner = Person.objects.create(context=context, sub=sub)
        Score.objects.create(link=link, person=learner, state=state, cause="The <column> is gone")
    status = admin.api("/status").json()
    assert status["failed_sends"] == [{"lms": "Canvas", "course": "Risk", "cause": "The <column> is gone", "count": 2}]
    assert status["sends_being_retried"] == 1
    assert "The &lt;column&gt; is gone" in admin.get("/status/").text
    admin.post("/status/scores/resend/")
    assert list(ScoreJob.objects.values_list("score__state", flat=True)) == ["failed"] * 2

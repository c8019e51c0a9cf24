"""Work that goes wrong: lost, repeated, slow or failing."""

import csv
from datetime import timedelta

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone

from lossquiz.assessment.grading import tasks
from lossquiz.assessment.grading.models import GradingJob, Verdict
from lossquiz.assessment.problemsets import tasks as generation
from lossquiz.core.work import dispatch, sweeper
from lossquiz.core.work.jobs import LEASE, MOST_TRIES, kinds
from lossquiz.core.work.sweeper import sweep
from lossquiz.rosters.models import InvitationJob
from tests.support.full_disk import refusing_rows_of


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


@pytest.fixture
def pending(student, question, keys, monkeypatch):
    """A right answer whose message was lost."""
    monkeypatch.setattr(dispatch, "at_once", lambda *_: None)
    reply = student.answer(question, slope=keys["slope"])
    assert (reply["status"], reply["parts"]) == ("pending", {})
    return reply["id"]


def broken(*_):
    raise RuntimeError


def exported_points(teacher, book):
    (row,) = csv.DictReader(teacher.api(f"{book}.csv").text.splitlines())
    return row["Homework"]


def test_the_page_says_saved_until_the_sweep_has_graded(student, question, pending):
    assert "Saved" in student.get(f"/questions/{question.pk}/").text
    sweep()
    assert 'data-verdict="correct"' in student.get(f"/questions/{question.pk}/feedback/").text


def test_a_worker_discovers_the_task_of_every_kind_of_job():
    for kind in kinds().values():
        assert kind.task().name == kind.TASK
        assert kind.TASK.startswith(f"{kind._meta.app_config.name}.tasks.")


def test_a_task_delivered_twice_grades_once(pending):
    tasks.grade_submissions([pending, pending])
    assert Verdict.objects.count() == 1


def test_a_slow_workers_job_is_taken_over_and_still_graded_once(pending, clock):
    def slow(id):
        sweep()
        assert not Verdict.objects.exists()
        clock.shift(LEASE)
        sweep()
        tasks._grade(id)
        finished.append(id)

    finished = []
    GradingJob.attempt(pending, slow)
    assert finished == [pending]
    assert Verdict.objects.count() == 1


def test_an_outage_after_the_claim_costs_no_try(student, question, keys, clock):
    with refusing_rows_of(Verdict):
        assert student.answer(question, slope=keys["slope"])["status"] == "pending"
        for _ in range(2 * MOST_TRIES):
            clock.shift(LEASE)
            with pytest.raises(OperationalError):
                sweep()
    clock.shift(LEASE)
    sweep()
    assert student.points(question) == 2


def test_a_slow_kind_of_job_gives_way_to_the_others(person, course, teacher, pending, monkeypatch):
    for name in "ben", "chloe":
        InvitationJob.objects.create(member=person(name, course).member, sender=teacher.user)
    monkeypatch.setattr(sweeper, "TURN_SECONDS", 0)
    sweep()
    assert (InvitationJob.objects.count(), GradingJob.objects.count()) == (1, 0)


def test_lateness_is_by_arrival_not_by_grading(student, homework, question, pending, clock):
    homework.due_at = timezone.now()
    homework.save()
    clock.shift(timedelta(days=1))
    sweep()
    assert student.points(question) == 2


def test_grading_that_keeps_failing_is_shown_to_staff_and_is_no_zero(teacher, course, pending, clock):
    book = f"/courses/{course.pk}/gradebook"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tasks, "marked", broken)
        for _ in range(MOST_TRIES):
            assert sweep()
            clock.shift(LEASE)
        assert not sweep()
    assert "Grading failed for 1 submission" in teacher.get(f"{book}/").text
    assert exported_points(teacher, book) == ""
    teacher.post(f"{book}/retry/")
    sweep()
    assert exported_points(teacher, book) == "2"


def test_generation_that_keeps_failing_is_shown_to_the_instructor(teacher, homework, clock, monkeypatch):
    monkeypatch.setattr(generation, "issue", broken)
    while sweep():
        clock.shift(LEASE)
    assert "failed for 1 student" in teacher.get(f"/problem-sets/{homework.pk}/edit/").text

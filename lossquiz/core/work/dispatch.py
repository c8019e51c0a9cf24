"""Starts the tasks of new jobs."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from celery import Task
from django.conf import settings
from django.db import transaction

from lossquiz.core.work import slots, sweeper
from lossquiz.core.work.jobs import OUTAGE, Job

JOBS_A_MESSAGE = 10
WAIT_SECONDS = (0.02, 0.02, 0.04)
SECONDS_A_WAITING_JOB, LONGEST_WAIT = 0.01, 1.5

logger = logging.getLogger(__name__)


def at_once(job: Job) -> None:
    """Starts a short job that is committed, and that somebody is waiting on. Embedded, it runs in the request."""
    with suppress(*OUTAGE):  # the job is stored, and the sweep will find it
        if settings.REDIS_URL:
            _publish(job.task(), [job.pk])
            _wait_for_worker(job)
        else:
            job.task().apply([[job.pk]])
            if not job.is_finished():  # the sweep took it first
                _wait_for_worker(job)


def after_commit(kind: type[Job], ids: Sequence[int]) -> None:
    """Has the jobs done in the background."""
    transaction.on_commit(lambda: _publish(kind.task(), ids) if settings.REDIS_URL else sweeper.wake())


def _wait_for_worker(job: Job) -> None:
    """Waits briefly for the job to be done, which is cheaper than being asked again."""
    for pause in WAIT_SECONDS:
        slots.pause(pause)
        if job.is_finished():
            return
    # Or one person could hand in work far faster than it is done.
    slots.pause(min(job.backlog() * SECONDS_A_WAITING_JOB, LONGEST_WAIT))


def _publish(task: Task, ids: Sequence[int]) -> None:
    try:
        for start in range(0, len(ids), JOBS_A_MESSAGE):
            task.delay(list(ids[start : start + JOBS_A_MESSAGE]))
    except Exception as error:
        logger.warning("Redis took no message, so the workers' sweep will find the work: %s", error)

"""Starts the tasks for jobs that are already committed."""

import logging
from collections.abc import Sequence

from celery import Task
from django.conf import settings

from lossquiz.work import sweeper

JOBS_A_MESSAGE = 10

logger = logging.getLogger(__name__)


def at_once(task: Task, id: int) -> None:
    """For a short job that somebody is waiting on. Embedded, it runs in the request."""
    if settings.REDIS_URL:
        _publish(task, [id])
    else:
        task.run([id])


def in_background(task: Task, ids: Sequence[int]) -> None:
    if settings.REDIS_URL:
        _publish(task, ids)
    else:
        sweeper.wake()


def _publish(task: Task, ids: Sequence[int]) -> None:
    try:
        for start in range(0, len(ids), JOBS_A_MESSAGE):
            task.delay(list(ids[start : start + JOBS_A_MESSAGE]))
    except Exception as error:
        logger.warning("Redis took no message, so the workers' sweep will find the work: %s", error)

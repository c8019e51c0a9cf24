"""Holds a task that a worker's sweep runs to its Celery time limit, which Celery applies only to those from the broker.

The outcome is the same: the process ends, Celery starts another, and the job has used a try.
"""

import faulthandler
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from celery import Task
from django.conf import settings

STDERR = 2  # Celery replaces `sys.stderr` with something that is no file

_deadlines: list[float] = []
_lock = threading.Lock()


@contextmanager
def time_limit(task: Task) -> Iterator[None]:
    if not settings.REDIS_URL:  # embedded, the process has requests to serve
        yield
        return
    _deadlines.append(deadline := time.monotonic() + (task.time_limit or task.app.conf.task_time_limit))
    _set_watchdog()
    try:
        yield
    finally:
        _deadlines.remove(deadline)
        _set_watchdog()


def _set_watchdog() -> None:
    """Sets the process's one watchdog to the first deadline. Unlike a timer in Python, it needs no interpreter lock."""
    with _lock:
        faulthandler.cancel_dump_traceback_later()
        if first := min(_deadlines, default=None):
            faulthandler.dump_traceback_later(max(first - time.monotonic(), 0.001), file=STDERR, exit=True)

"""Picks up the jobs that no message announced: all generation when embedded, and whatever a crash left behind."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

from lossquiz.core.work.jobs import Job, give_back_tries, sweep_is_due
from lossquiz.core.work.ledger import PACE

Task = Callable[[list[int]], None]

PAUSE_SECONDS = 3
TURN_SECONDS = 2  # or a mail server that never answers would hold up grading for a whole batch of timeouts

logger = logging.getLogger(__name__)
_tasks: dict[type[Job], Task] = {}


def watch(job: type[Job], task: Task) -> None:
    _tasks[job] = task


def sweep() -> bool:
    """Run a batch of each kind of job, so that no kind starves another. Says whether there were any."""
    give_back_tries()
    found = False
    for job, task in _tasks.items():
        turn_ends = time.monotonic() + TURN_SECONDS
        for id in job.next_in_turn():
            start = time.thread_time()
            task([id])
            if job.must_give_way():
                time.sleep(min(PACE * (time.thread_time() - start), TURN_SECONDS))
            found = True
            if time.monotonic() > turn_ends:
                break
    return found


def start() -> None:
    threading.Thread(target=_sweep_forever, name="sweeper", daemon=True).start()


def wake() -> None:
    sweep_is_due.set()


def _sweep_forever() -> None:
    pause = 0.0
    while True:
        sweep_is_due.wait(pause)
        sweep_is_due.clear()
        try:
            close_old_connections()
            pause = 0.02 if sweep() else PAUSE_SECONDS
        except Exception:
            logger.exception("The sweep failed")
            pause = PAUSE_SECONDS

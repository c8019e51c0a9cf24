"""Runs the tasks of jobs that no message will: all that are not urgent when embedded, and any that were left behind.

It needs no broker, so answers are still graded while Redis is down.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections, connection

from lossquiz.core.work.jobs import Job, give_back_tries, kinds, sweep_is_due
from lossquiz.core.work.ledger import PACE
from lossquiz.core.work.time_limit import time_limit

PAUSE_SECONDS, CHORE_SECONDS = 3, 600
TURN_SECONDS = 2  # or a mail server that never answers would hold up grading for a whole batch of timeouts

logger = logging.getLogger(__name__)


def sweep() -> bool:
    """Runs a batch of each kind of job, so that no kind starves another. Says whether there may be more."""
    give_back_tries()
    found = False
    for kind in kinds().values():
        turn_ends = time.monotonic() + TURN_SECONDS
        for id in kind.next_in_turn():
            if kind.RUNS_APART:
                threading.Thread(target=_run_apart, args=[kind, id], name=kind.__name__, daemon=True).start()
                continue
            start = time.thread_time()
            _run(kind, id)
            if kind.must_give_way():
                time.sleep(min(PACE * (time.thread_time() - start), TURN_SECONDS))
            found = True
            if time.monotonic() > turn_ends:
                break
    return found


def start(chore: Callable[[], None]) -> None:
    """Sweeps from now on, and does the chore every few minutes."""
    threading.Thread(target=_sweep_forever, args=[chore], name="sweeper", daemon=True).start()


def wake() -> None:
    sweep_is_due.set()


def _run(kind: type[Job], id: int) -> None:
    with time_limit(kind.task()):
        kind.task().apply([[id]])


def _run_apart(kind: type[Job], id: int) -> None:
    try:
        _run(kind, id)
    except Exception:
        logger.exception("%s %s failed", kind.__name__, id)
    finally:
        connection.close()


def _sweep_forever(chore: Callable[[], None]) -> None:
    pause, chore_at = 0.0, time.monotonic() + CHORE_SECONDS
    while True:
        sweep_is_due.wait(pause)
        sweep_is_due.clear()
        try:
            close_old_connections()
            pause = 0.02 if sweep() else PAUSE_SECONDS
            if time.monotonic() > chore_at:
                chore_at = time.monotonic() + CHORE_SECONDS
                chore()
        except Exception:
            logger.exception("The sweep failed")
            pause = PAUSE_SECONDS

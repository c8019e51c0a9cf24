"""Work that a request has done in a child process, where it can be killed."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from lossquiz.core.work import slots
from lossquiz.core.work.ledger import charge_for_child

LONGEST_WAIT = 6  # seconds
_running = threading.Lock()


class Busy(Exception):
    """Other people's children have kept the process for longer than a request will wait."""


@contextmanager
def one_child(longest_wait: float | None = None) -> Iterator[None]:
    """Lets each web process have one child at a time, and charges its time to the sender. Others get the slot."""
    with slots.released():
        if not _running.acquire(timeout=longest_wait or LONGEST_WAIT):
            raise Busy
        before = _spent()
        try:
            yield
        finally:
            charge_for_child(_spent() - before)
            _running.release()


def _spent() -> float:
    times = os.times()
    return times.children_user + times.children_system

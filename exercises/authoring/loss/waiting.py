"""Derives losses for previews, one at a time and on a thread of their own, so that no page waits long for one."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait

from exercises.authoring.loss.subject import Subject
from exercises.authoring.loss.working import Working, start_working

MOST_KEPT = 64
SECONDS_TO_KEEP_A_FAULT = 120  # the solver may have run out of time only because the machine was busy

_thread, _lock = ThreadPoolExecutor(1), threading.Lock()
_started: dict[Subject, tuple[float, Future[Working]]] = {}


def working_within(subject: Subject, seconds: float | None) -> Working | None:
    """A loss's working, or `None` to ask again later. Raises a `Fault` if the loss makes no question."""
    subject.domain()  # a slip of typing is found at once, and takes nobody's turn
    future = _turn_of(subject)
    return future.result() if future and wait([future], seconds).done else None


def _turn_of(subject: Subject) -> Future[Working] | None:
    """The derivation to wait for, if any. None queue, since a preview is soon typed over."""
    with _lock:
        if subject in _started and not _is_old_fault(*_started[subject]):
            return _started[subject][1]
        if not all(future.done() for _, future in _started.values()):
            return None
        if len(_started) >= MOST_KEPT:
            del _started[next(iter(_started))]
        _started[subject] = time.monotonic(), _thread.submit(start_working, subject)
        return _started[subject][1]


def _is_old_fault(start: float, future: Future[Working]) -> bool:
    return future.done() and future.exception() is not None and time.monotonic() > start + SECONDS_TO_KEEP_A_FAULT

"""Each person's requests take turns: one costly request at a time, and one ordinary one in each web process."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from weakref import WeakValueDictionary

from exercises.pauses import pausing_by
from lossquiz.core.refusal import Refusal
from lossquiz.core.work import slots
from lossquiz.core.work.ledger import COSTLY, PACE, Share

# In seconds.
PATIENCE = 2  # of an ordinary request with one of another kind, which may be long or have stalled
LONGEST_WAIT = 20  # of a costly request
GLANCE = 0.1
SLICE = 0.001
GIVING_WAY = 9  # times as long as it has just run, so that a costly request keeps a tenth of a busy process


class _Queue:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.last_cost = 0.0


_queues: WeakValueDictionary[tuple[str, str], _Queue] = WeakValueDictionary()
_finding = threading.Lock()


@contextmanager
def turn(share: Share) -> Iterator[None]:
    """Waits for the person's turn, and charges them for it. Only costly work by one who owes much can be refused."""
    with ExitStack() as held:
        queue = _Waiter(share, held).wait()
        start = time.thread_time()
        try:
            with share.metered(), pausing_by(_GivingWay(after=0 if share.is_costly else COSTLY)):
                yield
        finally:
            queue.last_cost = time.thread_time() - start


class _Waiter:
    def __init__(self, share: Share, held: ExitStack) -> None:
        self._share, self._held, self._has_queued = share, held, False
        self._gives_up_at = time.monotonic() + LONGEST_WAIT

    def wait(self) -> _Queue:
        share = self._share
        # Behind its own kind first, since the request before it may show that kind to be costly.
        self._reach_head(self._queue(share.kind))
        if share.is_costly:
            self._reach_head(queue := self._queue("costly"))
            while share.must_rest or not share.claim():
                self._give_up_if_late()
                slots.pause(GLANCE)
            self._held.callback(share.release)
        else:
            self._enter(queue := self._queue("ordinary"), PATIENCE)
        if self._has_queued and share.is_contested:
            slots.pause(PACE * min(queue.last_cost, COSTLY))
        return queue

    def _queue(self, name: str) -> _Queue:
        with _finding:
            return _queues.setdefault((self._share.person, name), _Queue())

    def _reach_head(self, queue: _Queue) -> None:
        while not self._enter(queue, max(self._gives_up_at - time.monotonic(), PATIENCE)):
            self._give_up_if_late()

    def _enter(self, queue: _Queue, seconds: float) -> bool:
        if not queue.lock.acquire(blocking=False):
            self._has_queued = True
            with slots.released():
                if not queue.lock.acquire(timeout=seconds):
                    return False
        self._held.callback(lambda: queue.lock.release())  # which also keeps the queue alive
        return True

    def _give_up_if_late(self) -> None:
        if self._share.is_costly and self._share.is_overdrawn and time.monotonic() > self._gives_up_at:
            raise Refusal("Your earlier requests took a lot of calculation, so this one was not begun.", 429)


class _GivingWay:
    """Pauses a long request for the others in its process.

    Python runs one thread at a time, so a short request beside a long one would take many times as long.
    """

    def __init__(self, after: float) -> None:
        self._due = time.thread_time() + after

    def __call__(self) -> None:
        if (overrun := time.thread_time() - self._due) > 0:
            slots.give_way(GIVING_WAY * min(SLICE + overrun, COSTLY))
            self._due = time.thread_time() + SLICE

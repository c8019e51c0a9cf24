"""A limit on processor time for searches whose length depends on the readings' values, not just their number."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from exercises.pauses import may_pause
from exercises.solver.minimum import not_established

SECONDS = 60
_limit: ContextVar[tuple[float, float] | None] = ContextVar("limit", default=None)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Limits the processor time of all the searches made inside, in place of each one's usual limit."""
    token = _limit.set((seconds, time.thread_time() + seconds))
    try:
        yield
    finally:
        _limit.reset(token)


def seconds_allowed(usual: float) -> float:
    """The limit that is in force, for work that is timed in another process."""
    return (_limit.get() or (usual,))[0]


class Deadline:
    def __init__(self) -> None:
        limit: tuple[float, float] = _limit.get() or (SECONDS, time.thread_time() + SECONDS)
        self._seconds, self._end = limit

    def check(self) -> None:
        may_pause()
        if time.thread_time() > self._end:
            raise not_established(f"the search took more than {self._seconds:g} seconds")

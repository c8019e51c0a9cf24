"""A web process works on a few requests at once, each in a slot with its database connection.

Any number of others may wait. One that has to wait midway gives up its slot, so that waiting holds up nobody.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from queue import LifoQueue

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

_holding: ContextVar["Slots | None"] = ContextVar("holding", default=None)


class Slots:
    def __init__(self, count: int, head_start: float = 0) -> None:
        """A request has the process to itself for the seconds of its `head_start`, in which most are done."""
        self._free: LifoQueue[BaseDatabaseWrapper] = LifoQueue()  # a quiet site then opens only one connection
        self._working, self._change = 0, threading.Condition()
        self._queue: set[int] = set()
        self._head_start, self._door = head_start, threading.Lock()
        self._latest, self._alone_until = 0, 0.0  # the thread that came in last
        for _ in range(count):
            connection = connections.create_connection(DEFAULT_DB_ALIAS)
            connection.inc_thread_sharing()
            self._free.put(connection)

    @property
    def queued(self) -> int:
        """How many requests are waiting for a slot."""
        return len(self._queue)

    @contextmanager
    def taken(self) -> Iterator[None]:
        self.acquire()
        try:
            yield
        finally:
            self.release()

    def acquire(self) -> None:
        self._queue.add(thread := threading.get_ident())
        with self._door:
            with self._change:
                self._change.wait_for(lambda: not self._latest, self._alone_until - time.monotonic())
            connections[DEFAULT_DB_ALIAS] = self._free.get()
            with self._change:
                self._working += 1
                self._latest, self._alone_until = thread, time.monotonic() + self._head_start
        self._queue.remove(thread)
        _holding.set(self)

    def release(self) -> None:
        _holding.set(None)
        self._free.put(connections[DEFAULT_DB_ALIAS])
        del connections[DEFAULT_DB_ALIAS]
        with self._change:
            self._working -= 1
            if self._latest == threading.get_ident():
                self._latest = 0
            self._change.notify_all()

    def give_way(self, seconds: float) -> None:
        with self._change:
            self._working -= 1
            self._change.wait_for(lambda: not self._working, seconds)
            self._working += 1


@contextmanager
def released() -> Iterator[None]:
    """Gives up the slot for a wait, inside which the database is not used."""
    if not (slots := _free_to_wait()):
        yield
        return
    slots.release()
    try:
        yield
    finally:
        slots.acquire()


def pause(seconds: float) -> None:
    with released():
        time.sleep(seconds)


def give_way(seconds: float) -> None:
    """Waits, for so long at most, until nobody is working in the other slots."""
    if slots := _free_to_wait():
        slots.give_way(seconds)


def _free_to_wait() -> Slots | None:
    """The slots, unless this thread has none or is in a transaction, whose locks the others may be waiting for."""
    slots = _holding.get()
    return slots if slots and not connections[DEFAULT_DB_ALIAS].in_atomic_block else None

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
    def __init__(self, count: int) -> None:
        self._free: LifoQueue[BaseDatabaseWrapper] = LifoQueue()  # a quiet site then opens only one connection
        self._working, self._change = 0, threading.Condition()
        self._queue: set[int] = set()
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
        connections[DEFAULT_DB_ALIAS] = self._free.get()
        self._queue.remove(thread)
        _holding.set(self)
        self._count(1)

    def release(self) -> None:
        self._count(-1)
        _holding.set(None)
        self._free.put(connections[DEFAULT_DB_ALIAS])
        del connections[DEFAULT_DB_ALIAS]

    def give_way(self, seconds: float) -> None:
        with self._change:
            self._working -= 1
            self._change.wait_for(lambda: not self._working, seconds)
            self._working += 1

    def _count(self, more: int) -> None:
        with self._change:
            self._working += more
            self._change.notify_all()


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

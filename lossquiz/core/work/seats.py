"""A web process works on a few requests at once, each in a seat with its database connection.

Any number of others may wait. One that has to wait midway gives up its seat, so that waiting holds up nobody.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from queue import LifoQueue

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

_seated_in: ContextVar["Seats | None"] = ContextVar("seated_in", default=None)


class Seats:
    def __init__(self, count: int) -> None:
        self._free: LifoQueue[BaseDatabaseWrapper] = LifoQueue()  # a quiet site then opens only one connection
        self._working, self._change = 0, threading.Condition()
        for _ in range(count):
            connection = connections.create_connection(DEFAULT_DB_ALIAS)
            connection.inc_thread_sharing()
            self._free.put(connection)

    @contextmanager
    def taken(self) -> Iterator[None]:
        self.sit()
        try:
            yield
        finally:
            self.stand()

    def sit(self) -> None:
        connections[DEFAULT_DB_ALIAS] = self._free.get()
        _seated_in.set(self)
        self._count(1)

    def stand(self) -> None:
        self._count(-1)
        _seated_in.set(None)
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
def standing() -> Iterator[None]:
    """For a wait, inside which the database is not used."""
    if not (seats := _free_to_wait()):
        yield
        return
    seats.stand()
    try:
        yield
    finally:
        seats.sit()


def pause(seconds: float) -> None:
    with standing():
        time.sleep(seconds)


def give_way(seconds: float) -> None:
    """Waits, for so long at most, until nobody is working in the other seats."""
    if seats := _free_to_wait():
        seats.give_way(seconds)


def _free_to_wait() -> Seats | None:
    """Not inside a transaction, whose locks the others may be waiting for."""
    seats = _seated_in.get()
    return seats if seats and not connections[DEFAULT_DB_ALIAS].in_atomic_block else None

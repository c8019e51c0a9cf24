"""Who has lately had more than their share of the processor, and how long they must rest for it.

Costly work earns its owner a rest, and some rest may stay owing. Nobody rests while nobody else wants the machine.
The books are in memory that all the processes forked from one server share. A race can only misjudge one rest.
"""

import fcntl
import mmap
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# All in seconds, but for the ratios.
PACE = 3  # cheaper work that comes in a stream is this many times its cost apart, while others are served
COSTLY = 0.1
REST_RATIO, LONGEST_REST = 20, 15
ALLOWANCE = 20  # of rest, so that two of the costliest requests in a row need not wait
MOST_OWED = ALLOWANCE + 2 * LONGEST_REST
REMEMBERED = 60  # that a kind of work was costly
PRESENCE = 10  # for which somebody is taken to be still there

_SLOTS = 2**16
_books = memoryview(mmap.mmap(-1, 8 * (_SLOTS + 4))).cast("d")
_LAST_GRADING, _LAST_CALLER, _LAST_CALL, _LAST_CALL_BY_ANOTHER = range(_SLOTS, _SLOTS + 4)
_claims = tempfile.TemporaryFile()  # noqa: SIM115  # a lock on one of its bytes ends with the process that holds it
_elsewhere: ContextVar[list[float] | None] = ContextVar("elsewhere", default=None)  # None unless metering


def _slot(name: str) -> int:
    return zlib.crc32(ascii(name).encode()) % _SLOTS


@dataclass(frozen=True)
class Share:
    """One person's share of the processor.

    Their work's `kind` tells what was costly from the rest, which need not wait.
    """

    person: str
    kind: str = ""
    looks_costly: bool = False

    @property
    def is_costly(self) -> bool:
        return self.looks_costly or _books[self._kind_slot] > time.monotonic()

    @property
    def is_contested(self) -> bool:
        """Whether somebody else, who owes little, has been served lately."""
        return _is_recent(_LAST_CALL_BY_ANOTHER if _books[_LAST_CALLER] == _slot(self.person) else _LAST_CALL)

    @property
    def is_overdrawn(self) -> bool:
        return self._owed > ALLOWANCE

    @property
    def must_rest(self) -> bool:
        return self.is_overdrawn and self.is_contested

    def claim(self) -> bool:
        """Makes this the one process that does the person's costly work, unless another is."""
        try:
            fcntl.lockf(_claims, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _slot(self.person))
        except (BlockingIOError, PermissionError):
            return False
        return True

    def release(self) -> None:
        fcntl.lockf(_claims, fcntl.LOCK_UN, 1, _slot(self.person))

    @contextmanager
    def metered(self) -> Iterator[None]:
        """Charges for the time that this thread calculates, and that other processes have calculated for it."""
        if self._owed < ALLOWANCE / 2:
            self._note_call()
        elsewhere: list[float] = []
        token, start = _elsewhere.set(elsewhere), time.thread_time()
        try:
            yield
        finally:
            _elsewhere.reset(token)
            self.charge(time.thread_time() - start + sum(elsewhere))

    def charge(self, seconds: float) -> None:
        if seconds > COSTLY:
            now, rest = time.monotonic(), min(REST_RATIO * seconds, seconds + LONGEST_REST)
            _books[_slot(self.person)] = now + min(self._owed + rest, MOST_OWED)
            _books[self._kind_slot] = now + REMEMBERED

    @property
    def _owed(self) -> float:
        return max(_books[_slot(self.person)] - time.monotonic(), 0)

    @property
    def _kind_slot(self) -> int:
        return _slot(f"{self.person}: {self.kind}")

    def _note_call(self) -> None:
        if _books[_LAST_CALLER] != _slot(self.person):
            _books[_LAST_CALLER], _books[_LAST_CALL_BY_ANOTHER] = _slot(self.person), _books[_LAST_CALL]
        _books[_LAST_CALL] = time.monotonic()


def share_of(user_id: int) -> Share:
    return Share(f"account {user_id}")


def is_metering() -> bool:
    return _elsewhere.get() is not None


def charge_for_child(seconds: float) -> None:
    """Adds a child process's time to the work that is being metered."""
    if (elsewhere := _elsewhere.get()) is not None:
        elsewhere.append(seconds)


def note_grading() -> None:
    _books[_LAST_GRADING] = time.monotonic()


def is_grading() -> bool:
    return _is_recent(_LAST_GRADING)


def _is_recent(entry: int) -> bool:
    return _books[entry] > max(time.monotonic() - PRESENCE, 0)

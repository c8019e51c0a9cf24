"""Places in long calculations where a caller that serves other people may let them go first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


@contextmanager
def pausing_by(pause: Callable[[], None]) -> Iterator[None]:
    token = _pause.set(pause)
    try:
        yield
    finally:
        _pause.reset(token)


def may_pause() -> None:
    """To be called every few milliseconds."""
    if pause := _pause.get():
        pause()

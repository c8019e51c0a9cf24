from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A service function declined a request and changed nothing. The message is for the person who asked."""

    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def as_refusal() -> Iterator[None]:
    """Refuses with the words of a `ValueError`, from code that knows nothing of requests."""
    try:
        yield
    except ValueError as error:
        raise Refusal(str(error)) from None

"""A limit on the time that one person, or the visitors at one address, may keep a web process calculating."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import thread_time_ns

from django.core.cache import cache
from django.http import HttpRequest

from lossquiz.accounts.throttle import address
from lossquiz.refusal import Refusal

MOST_SECONDS = 30  # in a minute


@contextmanager
def metered(request: HttpRequest) -> Iterator[None]:
    """A count of requests is not enough: most answers take milliseconds to mark, but one can take a second."""
    key = f"effort/{request.user.pk or address(request)}"
    cache.add(key, 0, timeout=60)
    if cache.get(key, 0) > MOST_SECONDS * 10**9:
        raise Refusal("That is a lot of calculation for one minute. Wait a moment, then try again.", 429)
    start = thread_time_ns()
    try:
        yield
    finally:
        with suppress(ValueError):  # the minute has ended
            cache.incr(key, thread_time_ns() - start)

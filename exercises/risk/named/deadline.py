"""A time limit for the searches whose length depends on the readings' values, and not on their number alone."""

import time

from exercises.risk.minimum import not_established

SECONDS = 60


class Deadline:
    def __init__(self) -> None:
        self._end = time.monotonic() + SECONDS

    def check(self) -> None:
        if time.monotonic() > self._end:
            raise not_established(f"the search took more than {SECONDS} seconds")

import logging
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Self

from django.db import InterfaceError, OperationalError, models
from django.utils import timezone

from lossquiz.prepared import prepared

LEASE = timedelta(seconds=30)
MOST_TRIES = 5
NEVER_LEASED = datetime(2000, 1, 1, tzinfo=UTC)
OUTAGE = InterfaceError, OperationalError  # the database is down, busy or full, which is no fault of a job

logger = logging.getLogger(__name__)
_interrupted: deque[tuple[type["Job"], int]] = deque()


class Job(models.Model):
    """Work that is still to do. The row is written with its cause, and deleted with its result."""

    leased_until = models.DateTimeField(default=NEVER_LEASED)
    tries = models.PositiveSmallIntegerField(default=0)

    AT_A_TIME = 50  # how many a sweep takes before it turns to the other kinds

    class Meta:
        abstract = True

    @classmethod
    def waiting(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(leased_until__lte=timezone.now(), tries__lt=MOST_TRIES)

    @classmethod
    def failed(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(leased_until__lte=timezone.now(), tries__gte=MOST_TRIES)

    def is_finished(self) -> bool:
        return not _finder(type(self))(self.pk)

    @classmethod
    def attempt(cls, id: int, work: Callable[[int], None]) -> None:
        """Do the work, unless it is done or somebody holds its lease. A failure is tried again when the lease ends."""
        if cls.waiting().filter(pk=id).update(leased_until=timezone.now() + LEASE, tries=models.F("tries") + 1):
            try:
                work(id)
            except OUTAGE:
                _interrupted.append((cls, id))
                raise
            except Exception:
                logger.exception("%s %s failed", cls.__name__, id)

    @classmethod
    def finish(cls, id: int) -> bool:
        """True for exactly one caller, which goes on to write the result in the same transaction."""
        return cls._default_manager.filter(pk=id).delete()[0] == 1


@cache
def _finder(job: type[Job]) -> prepared[tuple[int]]:
    return prepared(lambda id: job._default_manager.filter(pk=id).values_list("pk"))


def give_back_tries() -> None:
    """Those that an outage cut short. They wait in memory, as the database could not be told at the time."""
    while _interrupted:
        job, id = _interrupted[0]
        job._default_manager.filter(pk=id, tries__gt=0).update(tries=models.F("tries") - 1)
        _interrupted.popleft()

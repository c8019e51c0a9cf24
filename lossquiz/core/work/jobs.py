"""The record of background work: a row for each job, which a Celery task leases, does and deletes."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import ClassVar, Self

from celery import Task, current_task
from django.apps import apps
from django.db import InterfaceError, OperationalError, models
from django.db.models.functions import RowNumber
from django.utils import timezone
from django.utils.module_loading import import_string

from lossquiz.core import sql
from lossquiz.core.celery import app
from lossquiz.core.work import ledger

LEASE = timedelta(seconds=30)
MOST_TRIES = 5
NEVER_LEASED = datetime(2000, 1, 1, tzinfo=UTC)
OUTAGE = InterfaceError, OperationalError  # the database is down, busy or full, which is no fault of a job

logger = logging.getLogger(__name__)
sweep_is_due = threading.Event()
_interrupted: deque[tuple[type["Job"], int]] = deque()


class Job(models.Model):
    """Work that is still to do. The row is written with its cause, and deleted with its result."""

    leased_until = models.DateTimeField(default=NEVER_LEASED)
    tries = models.PositiveSmallIntegerField(default=0)

    TASK: ClassVar[str]  # the dotted path of the Celery task that does such jobs, given their ids
    AT_A_TIME = 50  # how many a sweep takes before it turns to the other kinds
    OWNER = ""  # the lookup of whose job it is, for a kind that one person could pile up
    IS_BULK = False  # whether it comes for a whole class at once, and can wait while answers are graded
    RUNS_APART = False  # whether it is long or waits on another server, and so is swept on a thread of its own

    class Meta:
        abstract = True

    @classmethod
    def task(cls) -> Task:
        return import_string(cls.TASK)

    @classmethod
    def waiting(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(leased_until__lte=timezone.now(), tries__lt=MOST_TRIES)

    @classmethod
    def failed(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(leased_until__lte=timezone.now(), tries__gte=MOST_TRIES)

    @classmethod
    def next_in_turn(cls) -> Iterator[int]:
        """A batch of the oldest waiting jobs. Where they have owners, those who need not rest take turns."""
        if not cls.OWNER:
            yield from cls.waiting().order_by("pk").values_list("pk", flat=True)[: cls.AT_A_TIME]
            return
        turn = models.Window(RowNumber(), partition_by=cls.OWNER, order_by="pk")
        for id, owner in cls.waiting().order_by(turn, "pk").values_list("pk", cls.OWNER)[: cls.AT_A_TIME]:
            if not ledger.share_of(owner).must_rest:
                yield id

    @classmethod
    def must_give_way(cls) -> bool:
        return cls.IS_BULK and ledger.is_grading()

    def backlog(self) -> int:
        """How many jobs of this kind its owner has."""
        jobs = type(self)._default_manager.filter(tries__lt=MOST_TRIES)
        return jobs.filter(**{f"{self.OWNER}__in": jobs.filter(pk=self.pk).values(self.OWNER)}).count()

    def is_finished(self) -> bool:
        return not sql.rows(f"SELECT 1 FROM {self._meta.db_table} WHERE {self._meta.pk.column} = %s", self.pk)

    @classmethod
    def attempt(cls, id: int, work: Callable[[int], None]) -> None:
        """Do the work, unless it is done or somebody holds its lease. A failure is tried again when the lease ends."""
        share, is_message = cls._share_for(id), is_from_broker()
        if is_message and (cls.must_give_way() or (share and share.is_overdrawn)):
            # Others' messages may be queued behind this one, so it is left to the sweep.
            if not (share and share.must_rest):
                sweep_is_due.set()
            return
        if cls.OWNER:
            ledger.note_grading()
        if not share:
            cls._lease_and_do(id, work)
        elif share.claim():
            try:
                with share.metered():
                    cls._lease_and_do(id, work)
            finally:
                share.release()
        elif is_message:  # one person keeps one process busy at most
            sweep_is_due.set()

    @classmethod
    def _lease_and_do(cls, id: int, work: Callable[[int], None]) -> None:
        now, lease = timezone.now(), f"UPDATE {cls._meta.db_table} SET leased_until = %s, tries = tries + 1"
        if_waiting = f"WHERE {cls._meta.pk.column} = %s AND leased_until <= %s AND tries < {MOST_TRIES}"
        if sql.change(f"{lease} {if_waiting}", now + LEASE, id, now):
            try:
                work(id)
            except OUTAGE:
                _interrupted.append((cls, id))
                raise
            except Exception:
                logger.exception("%s %s failed", cls.__name__, id)

    @classmethod
    def _share_for(cls, id: int) -> ledger.Share | None:
        """Whom to charge. Nobody inside a request, which has waited for its turn and is charged as a whole."""
        if not cls.OWNER or ledger.is_metering():
            return None
        return next((ledger.share_of(owner) for (owner,) in _owner_query(cls)(id) if owner), None)

    @classmethod
    def finish(cls, id: int) -> bool:
        """Deletes the job. True for exactly one caller, which goes on to write the result in the same transaction."""
        return cls._default_manager.filter(pk=id).delete()[0] == 1


@cache
def _owner_query(kind: type[Job]) -> sql.Values:
    return sql.Values(kind, kind.OWNER, f'"{kind._meta.model_name}".{kind._meta.pk.column} = %s')


def kinds() -> dict[str, type[Job]]:
    return {model.__name__: model for model in apps.get_models() if issubclass(model, Job)}


def is_from_broker() -> bool:
    """Whether the running task came as a message, and not from a request or the sweep."""
    return bool(current_task) and not (current_task.request.is_eager or current_task.request.called_directly)


def give_back_tries() -> None:
    """Refunds the tries that an outage cut short. They wait in memory until the database can be told."""
    while _interrupted:
        job, id = _interrupted[0]
        job._default_manager.filter(pk=id, tries__gt=0).update(tries=models.F("tries") - 1)
        _interrupted.popleft()


def task_for(kind: type[Job], work: Callable[[int], None]) -> Task:
    """The kind's Celery task, which attempts the `work` for each job whose id it is given."""

    def attempt_each(ids: list[int]) -> None:
        for id in ids:
            kind.attempt(id, work)

    return app.task(attempt_each, name=kind.TASK)

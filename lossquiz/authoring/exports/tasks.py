"""Makes an export, on a thread of its own and one at a time in a process, and later removes it."""

import threading
import time
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from exercises.pauses import pausing_by
from lossquiz.authoring.exports import files, printings
from lossquiz.authoring.exports.models import PAPER, Export
from lossquiz.core.celery import app
from lossquiz.core.refusal import Refusal
from lossquiz.core.work import ledger, sweeper
from lossquiz.core.work.jobs import LEASE, is_from_broker

KEPT = timedelta(hours=24)
TIME_LIMIT = 60 * 60  # this and the next two are in seconds
SLICE, HEARTBEAT = 0.005, 3

_making = threading.Lock()  # a large export takes much memory


class _Stopped(BaseException):
    """The export was deleted, or has ended elsewhere. No `except Exception` on the way may take it for a fault."""


def _attempt_each(ids: list[int]) -> None:
    if is_from_broker():  # it would hold up the answers behind this message, but not beside the sweep
        sweeper.wake()
    elif _making.acquire(blocking=False):
        try:
            for id in ids:
                Export.attempt(id, _make_or_remove)
        finally:
            _making.release()
        sweeper.wake()


def make(export: Export) -> None:
    """Ends an export with its file, its papers, or the reason why it cannot be made."""
    problem_set, unended = export.problem_set, _unended(export.pk)

    def progress(made: int) -> None:
        _renew(unended, made=made)

    with suppress(_Stopped):
        try:
            if export.format == PAPER:
                papers, notes = printings.draw_papers(problem_set, export.count, progress)
                with transaction.atomic():
                    _renew(unended)
                    _end(unended, printing=printings.store(problem_set, papers, notes))
            else:
                file = files.file_of(problem_set, export.format, export.count or 1, progress)
                _end(unended, content=file.content(), notes=list(map(asdict, file.notes)))
        except Refusal as refusal:
            _end(unended, refusal=str(refusal))


def _make_or_remove(id: int) -> None:
    if export := _unended(id).first():
        with pausing_by(_Pacing(id)):
            make(export)
    else:
        Export.objects.filter(pk=id, expires_at__lte=timezone.now()).delete()


class _Pacing:
    """Keeps a long job's lease, and rests it while answers are graded."""

    def __init__(self, id: int) -> None:
        self._id, self._rested_at, self._renewed_at = id, time.thread_time(), time.monotonic()

    def __call__(self) -> None:
        if (worked := time.thread_time() - self._rested_at) < SLICE:
            return
        if ledger.is_grading():
            time.sleep(min(ledger.PACE * worked, HEARTBEAT))
        if time.monotonic() > self._renewed_at + HEARTBEAT:
            _renew(_unended(self._id))
            self._renewed_at = time.monotonic()
        self._rested_at = time.thread_time()


def _unended(id: int) -> QuerySet[Export]:
    return Export.objects.filter(pk=id, expires_at=None)


def _renew(unended: QuerySet[Export], **fields: object) -> None:
    if not unended.update(leased_until=timezone.now() + LEASE, **fields):
        raise _Stopped


def _end(unended: QuerySet[Export], **outcome: object) -> None:
    expires_at = timezone.now() + KEPT
    unended.update(expires_at=expires_at, leased_until=expires_at, tries=0, **outcome)


make_exports = app.task(_attempt_each, name=Export.TASK, time_limit=TIME_LIMIT)

"""Each task only starts a courier, on a thread of its own: a slow LMS must hold up no worker and no sweeper."""

import threading
import time
from datetime import timedelta

from django.db import connection
from django.db.models import Min
from django.utils import timezone

from lossquiz.core.celery import app
from lossquiz.core.work import sweeper
from lossquiz.lti.courier import Courier
from lossquiz.lti.models import ColumnJob, Errand, RosterJob, ScoreJob

SOON = timedelta(seconds=sweeper.PAUSE_SECONDS)


@app.task  # type: ignore[untyped-decorator]
def send_scores(job_ids: list[int]) -> None:
    _start_couriers(ScoreJob, job_ids)


@app.task  # type: ignore[untyped-decorator]
def read_rosters(job_ids: list[int]) -> None:
    _start_couriers(RosterJob, job_ids)


@app.task  # type: ignore[untyped-decorator]
def follow_totals(job_ids: list[int]) -> None:
    _start_couriers(ColumnJob, job_ids)


def _start_couriers(kind: type[Errand], job_ids: list[int]) -> None:
    for site_id in set(kind.waiting().filter(pk__in=job_ids).values_list("site", flat=True)):
        if courier := Courier.claim(site_id):
            threading.Thread(target=_run, args=[courier], name=f"courier-{site_id}", daemon=True).start()


def _run(courier: Courier) -> None:
    try:
        courier.run()
        now = timezone.now()
        soon = ScoreJob.objects.filter(site=courier.site, leased_until__range=(now, now + SOON))
        due_at = soon.aggregate(first=Min("leased_until"))["first"]
    finally:
        connection.close()
    if due_at:  # so that a short wait is not rounded up to the sweeper's pause
        time.sleep((due_at - now).total_seconds())
        sweeper.wake()


sweeper.watch(ScoreJob, send_scores)
sweeper.watch(ColumnJob, follow_totals)
sweeper.watch(RosterJob, read_rosters)

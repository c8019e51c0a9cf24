"""The tasks that call an LMS. Each does all that the LMS of its jobs has waiting, whatever the kind."""

import threading

from celery import Task

from lossquiz.core.celery import app
from lossquiz.core.work import sweeper
from lossquiz.core.work.jobs import is_from_broker
from lossquiz.lti.models import ColumnJob, LmsJob, RosterJob, ScoreJob
from lossquiz.lti.syncing import SiteSync

TIME_LIMIT = 30 * 60  # in seconds. A roster may have hundreds of slow pages, and is of no use until all are read


def _task_for(kind: type[LmsJob]) -> Task:
    def sync_sites(job_ids: list[int]) -> None:
        if is_from_broker():  # a slow LMS would hold up the answers behind this message, but not beside the sweep
            sweeper.wake()
            return
        for site_id in set(kind.waiting().filter(pk__in=job_ids).values_list("site", flat=True)):
            if sync := SiteSync.claim(site_id):
                sync.run()
                threading.Timer(sync.seconds_to_next_job(), sweeper.wake).start()

    return app.task(sync_sites, name=kind.TASK, time_limit=TIME_LIMIT)


send_scores, read_rosters, follow_totals = map(_task_for, (ScoreJob, RosterJob, ColumnJob))

"""Brings one LMS and this site into step: its columns, rosters and scores, one call at a time and under a lease."""

import logging
import time
from datetime import datetime, timedelta
from typing import Self

from django.db.models import Min
from django.utils import timezone

from lossquiz.core.work.jobs import LEASE
from lossquiz.core.work.sweeper import PAUSE_SECONDS
from lossquiz.lti import columns, roster, sending
from lossquiz.lti.models import ColumnJob, RosterJob, ScoreJob, Site
from lossquiz.lti.outbound import LmsError

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.01, 30
LONGEST_SLEEP_SECONDS = 5  # after a longer pause, the sweeper starts again
GRADES_LAST_SECONDS = 2
LONGEST_RUN_SECONDS = 60  # however much is waiting, so that its task ends within the time limit

logger = logging.getLogger(__name__)


class LeaseLost(Exception):
    """The lease ran out, or was given up for a long pause."""


class SiteSync:
    def __init__(self, site: Site) -> None:
        self.site = site

    @classmethod
    def claim(cls, site_id: int) -> Self | None:
        site = Site.objects.filter(pk=site_id, busy_until__lte=timezone.now()).first()
        sync = site and cls(site)
        return sync if sync and sync._hold(LEASE) else None

    def run(self) -> None:
        ends = time.monotonic() + LONGEST_RUN_SECONDS
        try:
            while time.monotonic() < ends and (self._follow_total() or self._read_roster() | self._send_batch()):
                self._pause(0)
            self._hold(timedelta())
        except LeaseLost:
            pass
        except Exception:
            logger.exception("The jobs for LMS %s failed, and wait for the lease to end", self.site.pk)

    def seconds_to_next_job(self) -> float:
        """How long until the site's next score is due, if that is within the sweeper's pause. Otherwise 0."""
        now, pause = timezone.now(), timedelta(seconds=PAUSE_SECONDS)
        soon = ScoreJob.objects.filter(site=self.site, leased_until__range=(now, now + pause))
        due_at: datetime = soon.aggregate(first=Min("leased_until", default=now))["first"]
        return (due_at - now).total_seconds()

    def _send_batch(self) -> bool:
        cells, stale_at = sending.due_cells(self.site.pk), time.monotonic() + GRADES_LAST_SECONDS
        sending.settle([cell for cell in cells if not cell.needs_call])
        for cell in (cell for cell in cells if cell.needs_call):
            self._pause(0)
            try:
                sending.send(cell)
                self._count_failures(0)
            except LmsError as fault:
                backoff = FIRST_PAUSE_SECONDS * 2 ** min(self.site.failures, 20)
                self._count_failures(self.site.failures + 1)
                seconds = max(fault.wait, min(backoff, LONGEST_PAUSE_SECONDS))
                if seconds > LONGEST_SLEEP_SECONDS:
                    sending.give_way(cell.score.link)
                self._pause(seconds)
            if time.monotonic() > stale_at:
                break
        return bool(cells)

    def _follow_total(self) -> bool:
        job = ColumnJob.due(self.site.pk).first()
        if job:
            columns.follow_total(job, self._pause)
        return job is not None

    def _read_roster(self) -> bool:
        job = RosterJob.due(self.site.pk).select_related("context__roster_platform").first()
        if job:
            roster.sync(job, self._pause)
        return job is not None

    def _count_failures(self, count: int) -> None:
        if count != self.site.failures:
            self.site.failures = count
            Site.objects.filter(pk=self.site.pk).update(failures=count)

    def _pause(self, seconds: float) -> None:
        """Waits, and renews the lease so that it covers a token and a call, even if both time out."""
        if seconds > LONGEST_SLEEP_SECONDS:
            self._hold(timedelta(seconds=seconds))
            raise LeaseLost
        time.sleep(seconds)
        if self.site.busy_until < timezone.now() + LEASE - timedelta(seconds=1) and not self._hold(LEASE):
            raise LeaseLost

    def _hold(self, length: timedelta) -> bool:
        held = Site.objects.filter(pk=self.site.pk, busy_until=self.site.busy_until)
        self.site.busy_until = timezone.now() + length
        return bool(held.update(busy_until=self.site.busy_until))

"""Tries a job that takes several calls to an LMS, and plans its next try."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from lossquiz.core.refusal import Refusal
from lossquiz.core.work.jobs import MOST_TRIES
from lossquiz.lti.models import LmsJob
from lossquiz.lti.outbound import LmsError

Pause = Callable[[float], None]  # waits that many seconds, and renews the site's lease


def attempt(job: LmsJob, work: Callable[[], None], report: Callable[[Refusal], object]) -> None:
    """Does the work and deletes the job. After a transient error the job stays, with waits that grow from a minute."""
    same, again = type(job)._default_manager.filter(pk=job.pk), timezone.now() + timedelta(minutes=4**job.tries)
    same.update(tries=job.tries + 1, leased_until=again)
    try:
        work()
    except Refusal as refusal:
        report(refusal)
        if isinstance(refusal, LmsError) and refusal.is_transient and job.tries + 1 < MOST_TRIES:
            same.update(leased_until=max(again, timezone.now() + timedelta(seconds=refusal.wait)))
            return
    same.delete()

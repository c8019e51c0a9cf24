"""What an administrator sees of the site's health, and can have done again."""

import shutil
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib.metadata import version

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Count, F, Min
from django.http import Http404
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError

from lossquiz.accounts.access import require_admin
from lossquiz.accounts.models import User
from lossquiz.assessment.grading.models import GradingJob
from lossquiz.core.celery import app
from lossquiz.core.work import sweeper
from lossquiz.core.work.jobs import kinds
from lossquiz.lti import outbox
from lossquiz.lti.models import Score, State
from lossquiz.ops.operations.queues import Queue, queue_of

LONG_WAIT = timedelta(minutes=1)
LITTLE_ROOM = 500 * 2**20
MOST_CAUSES = 50


@dataclass(frozen=True)
class FailedSends:
    """The scores of one course that an LMS has not taken for one cause."""

    lms: str
    course: str
    cause: str
    count: int


@dataclass(frozen=True)
class Status:
    release: str
    database: str
    free_bytes: int | None  # on the embedded database's disk
    redis_answers: bool | None
    queues: list[Queue]
    oldest_ungraded_at: datetime | None
    failed_sends: list[FailedSends]
    sends_being_retried: int

    @property
    def failed_queues(self) -> list[Queue]:
        return [queue for queue in self.queues if queue.failed]

    @property
    def problems(self) -> list[str]:
        found = []
        if self.oldest_ungraded_at and timezone.now() - self.oldest_ungraded_at > LONG_WAIT:
            advice = " Check that enough workers are running." if settings.REDIS_URL else ""
            found.append(f"An answer has waited for its verdict for over a minute.{advice}")
        if failed := sum(queue.failed for queue in self.queues):
            found.append(f"{failed:,} job{pluralize(failed)} failed. The log has each cause, under the kind and id.")
        if self.failed_sends:
            found.append("Some scores did not reach an LMS.")
        if self.redis_answers is False:
            found.append("Redis does not answer. Nothing is lost, but each verdict takes some seconds.")
        if self.free_bytes is not None and self.free_bytes < LITTLE_ROOM:
            found.append(f"The database's disk has only {filesizeformat(self.free_bytes)} free.")
        return found


def status(user: User) -> Status:
    require_admin(user)
    return Status(
        release=version("lossquiz"),
        database=connection.display_name,
        free_bytes=None if settings.DATABASE_URL else shutil.disk_usage(settings.DATA_FOLDER).free,
        redis_answers=_redis_answers() if settings.REDIS_URL else None,
        queues=[queue_of(job) for job in kinds().values()],
        oldest_ungraded_at=GradingJob.objects.aggregate(at=Min("submission__arrived_at"))["at"],
        failed_sends=_failed_sends(),
        sends_being_retried=Score.objects.filter(state=State.RETRYING).count(),
    )


def retry(user: User, kind: str) -> int:
    """Gives the failed jobs of a kind all their tries again, and says how many there were."""
    require_admin(user)
    if kind not in kinds():
        raise Http404
    count = kinds()[kind].failed().update(tries=0)
    sweeper.wake()
    return count


@transaction.atomic
def resend(user: User) -> int:
    """Has every score that an LMS refused sent again, and says how many there are."""
    require_admin(user)
    failed = Score.objects.filter(state=State.FAILED)
    outbox.queue(failed)
    return failed.count()


def _failed_sends() -> list[FailedSends]:
    failed = Score.objects.filter(state=State.FAILED)
    groups = failed.values("cause", lms=F("link__context__site__name"), course=F("link__context__course__title"))
    return [FailedSends(**group) for group in groups.annotate(count=Count("pk")).order_by("-count")[:MOST_CAUSES]]


def _redis_answers() -> bool:
    from redis import RedisError  # 7 MB that an embedded site does without

    try:
        with app.connection_for_write() as broker:
            return bool(broker.channel().client.ping())
    except (BrokerError, RedisError):
        return False

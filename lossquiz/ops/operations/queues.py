"""How much there is to do of each kind of job."""

from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.text import capfirst

from lossquiz.core.work.jobs import MOST_TRIES, Job, kinds

FAILED_IDS_SHOWN = 10


@dataclass(frozen=True)
class Queue:
    kind: str
    title: str
    waiting: int
    begun: int  # under way, or about to be tried again
    scheduled: int  # not due yet, like a draft before its deadline, and so no backlog
    failed: int
    failed_ids: list[int]


def queue_of(job: type[Job]) -> Queue:
    due = Q(leased_until__lte=timezone.now())
    counts = job._default_manager.aggregate(
        waiting=Count("pk", filter=due & Q(tries__lt=MOST_TRIES)),
        begun=Count("pk", filter=~due & Q(tries__gt=0)),
        scheduled=Count("pk", filter=~due & Q(tries=0)),
    )
    failed = job.failed().order_by("pk").values_list("pk", flat=True)
    title = str(capfirst(job._meta.verbose_name_plural))
    return Queue(job.__name__, title, **counts, failed=failed.count(), failed_ids=list(failed[:FAILED_IDS_SHOWN]))


def grant_one_more_try() -> None:
    """Gives failed jobs another try.

    A start may follow a crash that took a job's last, or bring the cure for its fault.
    """
    for job in kinds().values():
        job._default_manager.filter(tries__gte=MOST_TRIES).update(tries=MOST_TRIES - 1)

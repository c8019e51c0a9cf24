"""Mails each subscriber their new notices, as one message."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from lossquiz.accounts import mail
from lossquiz.accounts.models import User
from lossquiz.core.ui.links import public_url
from lossquiz.core.work.jobs import task_for
from lossquiz.notices import finding
from lossquiz.notices.finding import Notice
from lossquiz.notices.models import Receipt, Subscription

AT_LEAST_EVERY, AFTER_FAILURE = timedelta(hours=1), timedelta(minutes=10)

logger = logging.getLogger(__name__)


def _look(job_id: int) -> None:
    for job in Subscription.objects.filter(pk=job_id).select_related("user"):
        user, now = job.user, timezone.now()
        members = finding.current_places(user) if settings.SENDS_EMAIL and user.is_active and user.email else []
        tasks = finding.own_tasks(user, members)
        coming = [moment for task in tasks for moment in finding.moments_of(task) if moment >= now]
        next_time = min([now + AT_LEAST_EVERY, *coming])
        if new := _claimed(user, finding.find(user, members, tasks)):
            next_time = min(next_time, _send(job, new))
        Subscription.objects.filter(pk=job_id).update(tries=0)
        # Unless it was woken meanwhile, by news that this look may have missed.
        Subscription.objects.filter(pk=job_id, leased_until=job.leased_until).update(leased_until=next_time)


def _claimed(user: User, notices: list[Notice]) -> list[Notice]:
    """The notices that were never mailed. They are marked first, so that not even a crash can send one twice."""
    mailed = set(user.receipts.filter(is_mailed=True).values_list("key", flat=True)) if notices else set()
    new = [each for each in notices if each.key not in mailed]
    Receipt.objects.bulk_create([Receipt(user=user, key=each.key) for each in new], ignore_conflicts=True)
    return [each for each in new if user.receipts.filter(key=each.key, is_mailed=False).update(is_mailed=True)]


def _send(job: Subscription, notices: list[Notice]) -> datetime:
    """Sends the message, and says when to look again at the latest."""
    context = {"notices": notices, "site": settings.PUBLIC_URL, "choices": public_url("notice_choices")}
    subject = f"{notices[0].course.title}: {notices[0].text}" if len(notices) == 1 else f"{len(notices)} notices"
    has_failed, wait = False, AT_LEAST_EVERY
    try:
        mail.send(job.user.email, f"[LossQuiz] {subject}", render_to_string("notices/email.txt", context))
    except mail.NotSent as error:
        logger.warning("The notices of account %s were not sent. %s", job.user_id, error)
        job.user.receipts.filter(key__in=[each.key for each in notices]).update(is_mailed=False)
        has_failed, wait = True, AT_LEAST_EVERY if error.is_final else AFTER_FAILURE
    Subscription.objects.filter(pk=job.pk).update(has_failed=has_failed)
    return timezone.now() + wait


mail_notices = task_for(Subscription, _look)

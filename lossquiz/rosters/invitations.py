"""Handing each new account to its student."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables.writing import to_csv
from lossquiz.core.work import dispatch
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Course, Membership
from lossquiz.rosters.holding import hold, undisturbed
from lossquiz.rosters.links import invitable, invited, link_for
from lossquiz.rosters.merging.services import merge
from lossquiz.rosters.models import InvitationJob
from lossquiz.rosters.reading.columns import IDENTIFYING

BETWEEN_MAILS = timedelta(days=1)
MOST_FAILURES_LISTED = 100
MAILED = Q(mailed_invitation__address=F("listed_email"))


@dataclass(frozen=True)
class MailingStatus:
    invited: int
    mailable: int
    mailed: int
    sending: int
    failed: int
    failures: list[InvitationJob]  # the first few, with those that will be tried again


def invitees(user: User, course_id: int) -> QuerySet[Membership]:
    membership(user, course_id, INSTRUCTORS)
    return invitable(user).filter(course_id=course_id).order_by("user__name", "pk")


def progress(user: User, course_id: int) -> MailingStatus:
    waiting = invitees(user, course_id)
    failed = InvitationJob.failed().filter(member__in=waiting).count()
    troubled = InvitationJob.objects.filter(member__in=waiting).exclude(failure="").select_related("member__user")
    return MailingStatus(
        invited=waiting.count(),
        mailable=_mailable(waiting).count(),
        mailed=waiting.filter(MAILED).count(),
        sending=waiting.exclude(invitation_job=None).count() - failed,
        failed=failed,
        failures=list(troubled.order_by("member__user__name", "pk")[:MOST_FAILURES_LISTED]),
    )


def as_csv(user: User, course_id: int) -> str:
    """The invitations' links as a table for a mail merge."""
    rows = [
        [each.user.name, each.user.username, each.listed_email, each.section, link_for(each, user)]
        for each in invitees(user, course_id)
    ]
    return to_csv([["name", "username", "email", "section", "link"], *rows])


def mail(user: User, course_id: int) -> int:
    """Queues the invitations for mailing, and gives their number."""
    waiting = invitees(user, course_id)
    if not settings.SENDS_EMAIL:
        raise Refusal("This site sends no email. Download the links, and send them yourself.")
    with transaction.atomic():
        jobs = [InvitationJob(member_id=id, sender=user) for id in _mailable(waiting).values_list("pk", flat=True)]
        InvitationJob.failed().filter(member__in=waiting).delete()
        InvitationJob.objects.bulk_create(jobs, 1000, ignore_conflicts=True)
    queued = InvitationJob.waiting().filter(member__course_id=course_id)
    dispatch.after_commit(InvitationJob, list(queued.values_list("pk", flat=True)))
    return len(jobs)


def _mailable(waiting: QuerySet[Membership]) -> QuerySet[Membership]:
    """The invitees with an address and no recent or queued message, so that pressing twice floods nobody."""
    under_way = InvitationJob.objects.exclude(pk__in=InvitationJob.failed())
    just_mailed = waiting.filter(MAILED, mailed_invitation__at__gt=timezone.now() - BETWEEN_MAILS)
    rested = waiting.exclude(pk__in=just_mailed.values("pk"))
    return rested.exclude(listed_email="").exclude(pk__in=under_way.values("member_id"))


def lock_invitee(member: Membership) -> None:
    """Locks an invitation while it is accepted, so that only one person can take it and no import overlaps."""
    Course.objects.select_for_update(no_key=True).get(pk=member.course_id)
    if not invited().select_for_update(of=["user"]).filter(pk=member.pk, user=member.user):
        raise Refusal("This invitation has been used already.", 409)


@undisturbed
def accept_as(user: User, member: Membership) -> None:
    """Gives the place to an account that exists already, in exchange for the one that the roster made."""
    Course.objects.select_for_update(no_key=True).get(pk=member.course_id)
    hold(member.user, member.course_id, along_with=user)
    lock_invitee(member)
    own, _ = Membership.including_dropped.get_or_create(course=member.course, user=user, defaults={"role": member.role})
    if own.is_staff or own.dropped_at:
        raise Refusal(f"{user.username} is on this course's staff or was dropped, so it cannot take a student's place.")
    if any(getattr(own, name) for name in IDENTIFYING):
        raise Refusal(f"The roster lists {user.username} as somebody else. If both are you, tell your instructor.")
    merge(own, member, by=user, counts={})

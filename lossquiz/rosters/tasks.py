import logging

from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from lossquiz.accounts import mail
from lossquiz.core.work.jobs import MOST_TRIES, NEVER_LEASED, task_for
from lossquiz.rosters.end_of_term import delete_slice
from lossquiz.rosters.links import LIFETIME, invitable, link_for
from lossquiz.rosters.models import DeletionJob, InvitationJob, MailedInvitation

logger = logging.getLogger(__name__)


def _mail(job_id: int) -> None:
    job = InvitationJob.objects.select_related("sender").filter(pk=job_id).first()
    member = job and invitable(job.sender).filter(pk=job.member_id).first()
    if not (job and member and member.listed_email):
        InvitationJob.finish(job_id)
        return
    address = member.listed_email
    context = {"member": member, "sender": job.sender, "link": link_for(member, job.sender), "days": LIFETIME.days}
    text = render_to_string("rosters/invitation.txt", context)
    try:
        mail.send(address, f"Your invitation to {member.course.title}", text)
    except mail.NotSent as failure:
        logger.warning("The invitation of member %s was not sent. %s", member.pk, failure)
        given_up = {"tries": MOST_TRIES, "leased_until": NEVER_LEASED} if failure.is_final else {}
        InvitationJob.objects.filter(pk=job_id).update(failure=f"Not sent to {address}. {failure}", **given_up)
        return
    with transaction.atomic():
        if InvitationJob.finish(job_id):
            MailedInvitation.objects.update_or_create(
                member=member, defaults={"at": timezone.now(), "address": address}
            )


mail_invitations = task_for(InvitationJob, _mail)
delete_courses = task_for(DeletionJob, delete_slice)

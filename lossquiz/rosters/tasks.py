from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from lossquiz.celery import app
from lossquiz.rosters.links import LIFETIME, invitable, link_for
from lossquiz.rosters.models import InvitationJob, MailedInvitation
from lossquiz.work import sweeper


@app.task  # type: ignore[untyped-decorator]
def mail_invitations(job_ids: list[int]) -> None:
    for id in job_ids:
        InvitationJob.attempt(id, _mail)


def _mail(job_id: int) -> None:
    job = InvitationJob.objects.select_related("sender").filter(pk=job_id).first()
    member = job and invitable(job.sender).filter(pk=job.member_id).first()
    if job and member:
        context = {"member": member, "sender": job.sender, "link": link_for(member, job.sender), "days": LIFETIME.days}
        subject = " ".join(f"Your invitation to {member.course.title}".split())
        send_mail(subject, render_to_string("rosters/invitation.txt", context), None, [member.listed_email])
    with transaction.atomic():
        if InvitationJob.finish(job_id) and member:
            MailedInvitation.objects.update_or_create(member=member, defaults={"at": timezone.now()})


sweeper.watch(InvitationJob, mail_invitations)

from django.db import models

from lossquiz.accounts.models import User
from lossquiz.courses.models import Membership
from lossquiz.work.jobs import Job


class InvitationJob(Job):
    member = models.OneToOneField(Membership, models.CASCADE, related_name="invitation_job")
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")

    AT_A_TIME = 1  # a slow mail server must not hold up other work


class MailedInvitation(models.Model):
    member = models.OneToOneField(Membership, models.CASCADE, primary_key=True, related_name="mailed_invitation")
    at = models.DateTimeField()

from django.db import models

from lossquiz.accounts.models import User
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.work.jobs import Job
from lossquiz.courses.models import Course, Membership


class InvitationJob(Job):
    member = models.OneToOneField(Membership, models.CASCADE, related_name="invitation_job")
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    failure = models.TextField(blank=True)  # of the last try, with the address that it was for

    personal_data = PersonalData(owner="sender")

    TASK = "lossquiz.rosters.tasks.mail_invitations"
    AT_A_TIME = 1  # a slow mail server must not hold up other work


class MailedInvitation(models.Model):
    member = models.OneToOneField(Membership, models.CASCADE, primary_key=True, related_name="mailed_invitation")
    at = models.DateTimeField()
    address = models.EmailField()  # once the roster has another, this message's link is void

    personal_data = PersonalData(exported="member at address")


class DeletionJob(Job):
    """The next slice of deleting a course, which nobody can open any more."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="deletion_jobs")

    TASK = "lossquiz.rosters.tasks.delete_courses"
    AT_A_TIME = 1
    IS_BULK = True

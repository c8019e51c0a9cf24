import secrets

from django.db import models

from lossquiz.accounts.models import User
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.work.jobs import Job


class Receipt(models.Model):
    """What has become of one person's notice. Notices themselves are not stored: see `finding`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=80)
    is_mailed = models.BooleanField(default=False)
    is_dismissed = models.BooleanField(default=False)

    personal_data = PersonalData(owner="user", exported="user key is_mailed is_dismissed")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_a_notice")]


class Subscription(Job):
    """A person's wish for email. It is also the job that looks for new notices, and then waits for its next time."""

    user = models.OneToOneField(User, models.CASCADE, related_name="subscription")
    has_failed = models.BooleanField(default=False)  # to deliver the last message

    personal_data = PersonalData(owner="user", exported="user has_failed", secret="leased_until tries")

    TASK = "lossquiz.notices.tasks.mail_notices"
    IS_BULK = True


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Feed(models.Model):
    """The secret address of a person's calendar."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="feed")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    personal_data = PersonalData(owner="user", exported="user", secret="token")

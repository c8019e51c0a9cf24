from django.db import models

from lossquiz.accounts.models import User
from lossquiz.core.personal_data import PersonalData


class Round(models.Model):
    """A signed-in person's work on one practice question. No grade reads it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    nonce = models.CharField(max_length=32)
    ticket = models.TextField()
    family = models.CharField(max_length=64)
    level = models.PositiveSmallIntegerField()
    work = models.JSONField(default=dict)
    started_at = models.DateTimeField(auto_now_add=True)

    personal_data = PersonalData(owner="user", exported="user family level started_at work", secret="nonce ticket")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "nonce"], name="one_round_a_ticket")]

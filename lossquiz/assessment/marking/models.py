from django.db import models

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.personal_data import PersonalData


class Lease(models.Model):
    """Keeps a question's written answers from being handed to a second marker, for a while."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="lease")
    marker = models.ForeignKey(User, models.CASCADE, related_name="+")
    until = models.DateTimeField()

    personal_data = PersonalData(owner="marker")

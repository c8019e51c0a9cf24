from django.db import models

from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.personal_data import PersonalData


class Attachment(models.Model):
    """One cleaned page. Never changed, and part of an answer only where the answer's text names it."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="attachments", db_index=False)
    name = models.CharField(max_length=12)
    format = models.CharField(max_length=4)
    content = models.BinaryField()

    personal_data = PersonalData()  # the export has it under `work`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "name"], name="attached_once")]

    @property
    def media_type(self) -> str:
        return f"image/{self.format}"

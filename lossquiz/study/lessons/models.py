from django.conf import settings
from django.db import models

from lossquiz.core.personal_data import PersonalData


class Answer(models.Model):
    """A reader's latest answer to one question of a lesson. It never counts towards a grade."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    lesson = models.SlugField(db_index=False)
    question = models.SlugField(db_index=False)
    text = models.TextField()
    solved = models.BooleanField()  # by this answer or an earlier one

    personal_data = PersonalData(owner="user", exported="user lesson question text solved")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "lesson", "question"], name="one_answer_in_a_lesson")]

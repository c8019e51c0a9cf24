from typing import Any

from django.db import models

from lossquiz.problemsets.models import Key, Purpose, Question
from lossquiz.work.jobs import Job


def protect_students_answers(collector: Any, field: Any, submissions: Any, using: str) -> None:
    """Only answers that were never for a grade may be deleted with their question."""
    rule = models.PROTECT if submissions.filter(question__purpose=Purpose.GRADED).exists() else models.CASCADE
    rule(collector, field, submissions, using)


class Submission(models.Model):
    """What was typed, and when it reached the server. Committed before it is graded, and never changed."""

    question = models.ForeignKey(Question, protect_students_answers, related_name="submissions", db_index=False)
    answers = models.JSONField()
    arrived_at = models.DateTimeField()
    was_late = models.BooleanField()  # as the student was told then; a due date can move
    idempotency_key = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "idempotency_key"], name="submitted_once")]


class GradingJob(Job):
    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True)


class Verdict(models.Model):
    """The marking of a submission's parts by one key. Appended: for each part, the latest is in force."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="verdicts")
    key = models.ForeignKey(Key, models.RESTRICT)
    parts = models.JSONField()
    made_at = models.DateTimeField(auto_now_add=True)


class Reveal(models.Model):
    """The student asked for the solution. No later answer counts, however the dates or attempts are changed."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True)
    at = models.DateTimeField()


class HintsTaken(models.Model):
    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="hints_taken")
    count = models.PositiveSmallIntegerField()


class CachedScore(models.Model):
    """What `scoring.score` last gave for a question, so that lists need not read every answer."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="cached_score")
    right = models.PositiveSmallIntegerField()
    parts = models.PositiveSmallIntegerField()

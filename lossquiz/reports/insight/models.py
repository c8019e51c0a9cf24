from collections.abc import Iterator
from datetime import timedelta

from django.db import models
from django.utils import timezone

from lossquiz.assessment.grading.models import CachedScore
from lossquiz.assessment.problemsets.models import Assignment
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.work.jobs import Job

SETTLED = timedelta(minutes=5)  # by when a student has probably left a question, so that it is summarised only once
QUESTIONS_A_BATCH = 200


class Summary(models.Model):
    """What the report needs of one student's work on one problem set, as the packed rows of `tables`."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, primary_key=True, related_name="+")
    questions = models.BinaryField(default=b"")
    parts = models.BinaryField(default=b"")
    slips = models.BinaryField(default=b"")

    personal_data = PersonalData()  # made from the answers, which the export has under `work`


class SummaryJob(Job):
    """Brings some summaries up to date ahead of the next report."""

    assignment_ids = models.JSONField()

    TASK = "lossquiz.reports.insight.tasks.summarise_batches"
    IS_BULK = True

    @classmethod
    def next_in_turn(cls) -> Iterator[int]:
        """The sweep makes these jobs itself, one at a time, so that an answer need not write one."""
        settled = CachedScore.objects.filter(changed_at__lt=timezone.now() - SETTLED).order_by("changed_at")
        oldest = settled.values_list("question__assignment", flat=True)[:QUESTIONS_A_BATCH]
        if ids := not cls.objects.exists() and sorted(set(oldest)):
            cls.objects.create(assignment_ids=ids)
        return super().next_in_turn()

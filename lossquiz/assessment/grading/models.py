from typing import Any, Self

from django.db import models
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.scoring import Score, Work
from lossquiz.assessment.problemsets.models import Item, Key, ProblemSet, Purpose, Question
from lossquiz.assessment.problemsets.terms import Timing
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.work.jobs import Job


def protect_students_answers(collector: Any, field: Any, answers: Any, using: str) -> None:
    """An `on_delete` rule: only answers that were never for a grade may be deleted with their question."""
    for_a_grade = answers.filter(question__purpose__in=[Purpose.GRADED, Purpose.SET_ASIDE])
    rule = models.PROTECT if for_a_grade.exists() else models.CASCADE
    rule(collector, field, answers, using)


class Submission(models.Model):
    """What was typed, and when it reached the server. Committed before it is graded, and never changed."""

    question = models.ForeignKey(Question, protect_students_answers, related_name="submissions", db_index=False)
    answers = models.JSONField()
    arrived_at = models.DateTimeField()
    told = models.PositiveSmallIntegerField(choices=Timing, default=Timing.ON_TIME)  # by the terms of that moment
    is_blind = models.BooleanField(default=False)  # verdicts were withheld
    from_draft = models.BooleanField(default=False)
    is_spent = models.BooleanField(default=False)  # a cache; see `abridging`
    idempotency_key = models.CharField(max_length=64)

    personal_data = PersonalData()  # the export has the student's view of it, under `work`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "idempotency_key"], name="submitted_once")]


class Draft(Job):
    """What is typed and not yet submitted. As a job it lies leased until time ends, and is then handed in."""

    question = models.OneToOneField(Question, protect_students_answers, primary_key=True)
    answers = models.JSONField()
    saved_at = models.DateTimeField()
    told = models.PositiveSmallIntegerField(choices=Timing, default=Timing.ON_TIME)

    TASK = "lossquiz.assessment.grading.tasks.hand_in_drafts"

    class Meta:
        indexes = [models.Index(fields=["leased_until"], name="drafts_by_deadline")]


class GradingJob(Job):
    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True)

    TASK = "lossquiz.assessment.grading.tasks.grade_submissions"
    OWNER = "submission__question__student"


class RescoreJob(Job):
    """Rescores some of the class, whose cached scores are from before a change of terms."""

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="+")
    assignment_ids = models.JSONField()

    TASK = "lossquiz.assessment.grading.tasks.rescore_batches"
    AT_A_TIME = 2


class Verdict(models.Model):
    """The marking of a submission's parts by one key. Appended: for each part, the latest is in force."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="verdicts")
    key = models.ForeignKey(Key, models.RESTRICT)
    parts = models.JSONField()
    made_at = models.DateTimeField(auto_now_add=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)  # who regraded or marked

    personal_data = PersonalData()  # the export has the student's view of it, under `work`


class Rubric(models.Model):
    """What markers can give to one written part. A verdict holds its own copy of the items that it was given."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="rubrics", db_index=False)
    part = models.TextField()
    starts_full = models.BooleanField(default=True)  # or else marks start from nothing

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "part"], name="one_rubric_a_part")]


class RubricItem(models.Model):
    rubric = models.ForeignKey(Rubric, models.CASCADE, related_name="items")
    text = models.TextField()
    points = models.DecimalField(max_digits=6, decimal_places=2)  # negative if it takes some

    class Meta:
        ordering = ["pk"]


class Adjustment(models.Model):
    """A stored `rulings.Ruling`: an override, or kept points. Rows are only ever added."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="adjustments")
    points = models.TextField(blank=True)  # an exact fraction
    parts = models.JSONField(default=dict)  # and more of them
    is_floor = models.BooleanField(default=False)
    reason = models.TextField()

    personal_data = PersonalData(exported="question points parts is_floor reason")


class Reveal(models.Model):
    """Records that the student asked for the solution. No later answer counts, whatever terms are changed."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True)
    at = models.DateTimeField()

    personal_data = PersonalData(exported="question at")


class HintsTaken(models.Model):
    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="hints_taken")
    count = models.PositiveSmallIntegerField()

    personal_data = PersonalData(exported="question count")


class CachedScore(models.Model):
    """What `scoring.score` last gave for a question, so that lists need not read every answer."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="cached_score")
    credit = models.TextField()  # an exact fraction; that of a current question covers its earlier versions
    right = models.PositiveSmallIntegerField()
    answered = models.PositiveSmallIntegerField()
    parts = models.PositiveSmallIntegerField()
    to_mark = models.BooleanField()
    inherited = models.JSONField(null=True)  # from earlier versions: their credit, and then the parts left wrong
    changed_at = models.DateTimeField(null=True, default=timezone.now)  # none once `insight` has taken it in

    personal_data = PersonalData()  # the export has the student's view of it, under `work`

    class Meta:
        indexes = [
            models.Index(fields=["question"], condition=models.Q(to_mark=True), name="scores_to_mark"),
            models.Index(fields=["changed_at"], condition=models.Q(changed_at__isnull=False), name="scores_changed"),
        ]

    @classmethod
    def of(cls, question: Question, work: Work, score: Score) -> Self:
        inherited = None if work.carried is None else [str(work.carried), *sorted(work.missed)]
        counts = score.right, score.answered, len(score.parts)
        return cls(question.pk, str(score.credit), *counts, bool(score.to_mark), inherited)

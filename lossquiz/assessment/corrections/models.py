from fractions import Fraction

from django.db import models

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import Assignment, Item, ProblemSet, Question
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.work.jobs import Job
from lossquiz.courses.models import Course, Membership


class Regrade(models.Model):
    """A new marking of stored answers. It is worked out as a preview, and again when it is applied."""

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="regrades")
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="+")  # none for every question
    corrections = models.JSONField(null=True)  # the item's new ones
    points = models.DecimalField(max_digits=6, decimal_places=2, null=True)  # and its new points
    points_before = models.DecimalField(max_digits=6, decimal_places=2, null=True)
    asks_the_same = models.BooleanField(default=False)  # in today's wording, says the instructor
    reason = models.TextField()
    may_lower = models.BooleanField(default=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    applied_at = models.DateTimeField(null=True)
    batches = models.PositiveIntegerField(default=0)


class RegradeJob(Job):
    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="jobs")
    assignment_ids = models.JSONField()

    TASK = "lossquiz.assessment.corrections.tasks.regrade_batches"
    IS_BULK = True
    AT_A_TIME = 1


class Remarked(models.Model):
    """What a preview's marking changed in one student's answers, kept so that applying it need not mark them again."""

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="+")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="+")
    changes = models.JSONField()  # a `remarking.Changes`

    personal_data = PersonalData()  # made from the answers, which the export has under `work`


class Outcome(models.Model):
    """What a regrade does to one student's points, where it does anything or could not be done in full."""

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="outcomes")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    before = models.TextField()  # exact fractions
    after = models.TextField()
    stale_keys = models.PositiveSmallIntegerField()  # of questions that their family no longer makes

    personal_data = PersonalData(exported="regrade member", secret="before after stale_keys")

    @property
    def points_before(self) -> Fraction:
        return Fraction(self.before)

    @property
    def points_after(self) -> Fraction:
        return Fraction(self.after)

    @property
    def gain(self) -> Fraction:
        return self.points_after - self.points_before


class Review(models.Model):
    """A student's request that somebody look at a question again."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="reviews")
    message = models.TextField()
    asked_at = models.DateTimeField(auto_now_add=True)
    reply = models.TextField(blank=True)
    replied_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    replied_at = models.DateTimeField(null=True)
    is_reply_read = models.BooleanField(default=False)

    personal_data = PersonalData(exported="question message asked_at reply replied_by replied_at is_reply_read")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["question"], condition=models.Q(replied_at=None), name="one_open_review")
        ]


class Comment(models.Model):
    """A mark and a remark that the course's staff can give again."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="comments")
    percent = models.PositiveSmallIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["-percent", "pk"]

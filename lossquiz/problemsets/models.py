import secrets
from decimal import Decimal
from functools import cached_property

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from exercises.families import USUAL_LEVEL
from lossquiz.accounts.models import User
from lossquiz.courses.models import Course
from lossquiz.problemsets import library
from lossquiz.work.jobs import Job


def new_secret() -> str:
    return secrets.token_hex(32)


class ProblemSet(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="problem_sets")
    title = models.CharField(max_length=200)
    attempts = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )
    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    published_at = models.DateTimeField(null=True, blank=True)
    secret = models.CharField(max_length=64, default=new_secret)  # students' seeds come from it

    class Meta:
        ordering = ["pk"]

    @property
    def is_open(self) -> bool:
        """Students can see the questions. They still can after the due date."""
        return self.published_at is not None and (self.opens_at is None or self.opens_at <= timezone.now())

    @property
    def is_past_due(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()

    @cached_property
    def points(self) -> Decimal:
        return sum((item.points for item in self.items.all()), Decimal(0))


class Item(models.Model):
    """One place in a problem set, which a family fills with a different question for each student."""

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="items")
    family = models.CharField(max_length=64)
    level = models.PositiveSmallIntegerField(default=USUAL_LEVEL)
    options = models.JSONField(default=dict)
    position = models.PositiveSmallIntegerField()  # from 1, without gaps
    points = models.DecimalField(max_digits=6, decimal_places=2, validators=[MinValueValidator(0)])

    class Meta:
        ordering = ["position"]

    @property
    def title(self) -> str:
        return library.family(self.family).title


class Dataset(models.Model):
    """The readings that one student was given, as exact text. Never changed."""

    series = models.JSONField()
    headings = models.JSONField()


class Purpose(models.TextChoices):
    GRADED = "graded"
    PRACTICE = "practice"
    TRIAL = "trial"  # a member of staff trying the set as a student


class Question(models.Model):
    """What one student was asked, with nothing that they may not see. Never changed."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="questions", db_index=False)
    student = models.ForeignKey(User, models.PROTECT, related_name="questions")
    purpose = models.CharField(max_length=16, choices=Purpose)
    number = models.PositiveSmallIntegerField(default=0)  # among the student's questions for this item and purpose
    dataset = models.OneToOneField(Dataset, models.CASCADE)
    text = models.TextField()
    given = models.JSONField()
    figures = models.JSONField()
    parts = models.JSONField()
    hint_count = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "student", "purpose", "number"], name="issued_once")]

    @property
    def is_closed(self) -> bool:
        return self.purpose == Purpose.GRADED and self.item.problem_set.is_past_due


class Key(models.Model):
    """A question's keys, mistakes, hints and solution. A correction is a new row, and the latest is in force."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="keys")
    parts = models.JSONField()
    hints = models.JSONField()
    solution = models.TextField()
    figures = models.JSONField()

    class Meta:
        get_latest_by = "pk"


class GenerationJob(Job):
    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="generation_jobs")
    student = models.ForeignKey(User, models.CASCADE, related_name="+")

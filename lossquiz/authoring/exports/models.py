import json
import zlib
from collections.abc import Sequence

from django.db import models
from django.utils import timezone

from exercises.exports import paper
from exercises.exports.formats import FORMATS, Format
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.work.jobs import MOST_TRIES, Job
from lossquiz.courses.models import Course

PAPER = "paper"


class Printing(models.Model):
    """Papers that were made together. They outlive their problem set, since the scripts may still need marking."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="printings")
    problem_set = models.ForeignKey(ProblemSet, models.SET_NULL, null=True, related_name="printings")
    title = models.CharField(max_length=200)
    made_at = models.DateTimeField(default=timezone.now)
    count = models.PositiveIntegerField()
    notes = models.JSONField()

    class Meta:
        ordering = ["-pk"]


class Paper(models.Model):
    """One printed paper, stored whole and never changed, so that no edit or upgrade alters what its code stands for."""

    printing = models.ForeignKey(Printing, models.CASCADE, related_name="papers")
    code = models.CharField(max_length=16, db_index=True)
    student = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    name = models.TextField(blank=True)  # as it is printed
    packed = models.BinaryField()

    personal_data = PersonalData(owner="student", exported="printing code student name", secret="packed")

    class Meta:
        ordering = ["pk"]

    @classmethod
    def of(cls, questions: Sequence[paper.PaperQuestion]) -> "Paper":
        packed = zlib.compress(json.dumps(questions).encode())
        return cls(code=paper.code_for(questions), packed=packed)

    @property
    def questions(self) -> list[paper.PaperQuestion]:
        return list(json.loads(zlib.decompress(self.packed)))

    def unpacked(self) -> paper.Paper:
        return paper.Paper(self.code, self.questions, self.name)


class Export(Job):
    """A request for a file or for papers, and then its outcome. Once ended it lies leased until it is to be removed."""

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="exports")
    format = models.CharField(max_length=16)  # one of `FORMATS`, or `PAPER`
    count = models.PositiveIntegerField(null=True)  # of versions; none for a paper for each student
    asked_at = models.DateTimeField(default=timezone.now)
    questions = models.PositiveIntegerField()
    made = models.PositiveIntegerField(default=0)  # how many of the questions have all their versions
    expires_at = models.DateTimeField(null=True)  # set when it ends
    refusal = models.TextField(blank=True)
    notes = models.JSONField(default=list)
    content = models.BinaryField(null=True)
    printing = models.ForeignKey(Printing, models.CASCADE, null=True, related_name="+")

    TASK = "lossquiz.authoring.exports.tasks.make_exports"
    RUNS_APART = True
    AT_A_TIME = 1

    class Meta:
        ordering = ["-pk"]

    @property
    def file_format(self) -> Format | None:
        return FORMATS.get(self.format)

    @property
    def error(self) -> str:
        is_given_up = not self.expires_at and self.tries >= MOST_TRIES and self.leased_until <= timezone.now()
        return "This could not be made. The fault is ours, and is in the log." if is_given_up else self.refusal

    @property
    def state(self) -> str:
        return "failed" if self.error else "ready" if self.expires_at else "running"

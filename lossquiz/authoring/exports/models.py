import json
import zlib
from collections.abc import Sequence

from django.db import models
from django.utils import timezone

from exercises.exports import paper
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.core.personal_data import PersonalData
from lossquiz.courses.models import Course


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

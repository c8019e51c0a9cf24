"""A person's questions in one problem set, each with how far they have got."""

from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from lossquiz.problemsets.models import Question


@dataclass(frozen=True)
class Step:
    question_id: int
    position: int
    right: int | None  # none until something is graded
    parts: int | None

    @property
    def credit(self) -> Fraction:
        return Fraction(self.right or 0, self.parts or 1)

    @property
    def state(self) -> str:
        return "not started" if self.right is None else "complete" if self.credit == 1 else "started"


def outline(questions: QuerySet[Question]) -> list[Step]:
    rows = questions.values_list("pk", "item__position", "cached_score__right", "cached_score__parts")
    return sorted((Step(*row) for row in rows), key=lambda step: step.position)

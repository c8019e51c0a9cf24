"""One student's work on a problem set, with the keys, for staff."""

from dataclasses import dataclass
from fractions import Fraction

from exercises.questions.model import Part
from lossquiz.assessment.grading.access import in_full
from lossquiz.assessment.grading.attempts import PartScore
from lossquiz.assessment.grading.records import work_on
from lossquiz.assessment.grading.scoring import Score, score
from lossquiz.assessment.grading.services import points_earned
from lossquiz.assessment.problemsets.issuing import fill
from lossquiz.assessment.problemsets.models import Assignment, Key, Purpose, Question
from lossquiz.assessment.problemsets.sampling import keyed_parts


@dataclass(frozen=True)
class Inspected:
    question: Question
    key: Key
    score: Score

    @property
    def points(self) -> Fraction:
        return points_earned(self.question, self.score)

    @property
    def parts(self) -> list[tuple[Part, PartScore]]:
        return [(part, self.score.parts[id]) for id, part in keyed_parts(self.question, self.key).items()]


def inspect(assignment: Assignment) -> list[Inspected]:
    """Each current question, followed by the versions that it replaced."""
    if assignment.problem_set.published_at:
        fill(assignment, Purpose.GRADED)
    found = in_full(assignment.questions.filter(purpose__in=[Purpose.GRADED, Purpose.SET_ASIDE]))
    questions = list(
        found.prefetch_related("keys", "reviews__replied_by").order_by("item__position", "purpose", "-number")
    )
    return [
        Inspected(question, max(question.keys.all(), key=lambda key: key.pk), score(work))
        for question, work in zip(questions, work_on(questions), strict=True)
    ]

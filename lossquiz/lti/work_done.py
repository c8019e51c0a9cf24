"""Whether a grade comes from something that the student, or the staff, did. Only such a grade goes to an LMS."""

from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Max, Min, Q

from lossquiz.assessment.grading.models import Adjustment, Submission
from lossquiz.assessment.problemsets.models import ProblemSet, Purpose, Question, Retired
from lossquiz.courses.models import Membership


class Work(NamedTuple):
    first_at: datetime | None = None  # of any submission
    is_attempted: bool = False  # with an answer that could be read, while the set was open
    is_ruled_on: bool = False  # by an override that has not been lifted

    def accounts_for(self, points: Fraction) -> bool:
        return self.is_attempted or self.is_ruled_on or (self.first_at is not None and points > 0)


def by_student(problem_set: ProblemSet, members: Iterable[Membership]) -> dict[int, Work]:
    ids = [member.user_id for member in members]
    graded = Question.objects.filter(item__problem_set=problem_set, student__in=ids, purpose=Purpose.GRADED)
    questions = graded.exclude(retired=Retired.VOIDED)
    overrides = Adjustment.objects.filter(question__in=questions, is_floor=False)
    in_force = Adjustment.objects.filter(pk__in=overrides.values("question").annotate(last=Max("pk")).values("last"))
    ruled = set(in_force.exclude(points="").values_list("question__student", flat=True))
    attempt = Q(question__cached_score__answered__gt=0)
    submissions = Submission.objects.filter(question__in=questions).values_list("question__student")
    found = {id: Work(is_ruled_on=True) for id in ruled}
    for id, first_at, attempted_at in submissions.annotate(a=Min("arrived_at"), b=Min("arrived_at", filter=attempt)):
        found[id] = Work(first_at, attempted_at is not None, id in ruled)
    return found

"""People's problem sets, each with their grade and terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from lossquiz.assessment.grading.totals import Grade, grades
from lossquiz.assessment.problemsets.access import problem_sets_of
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet
from lossquiz.courses.models import Membership


@dataclass(frozen=True)
class Task:
    set: ProblemSet
    grade: Grade
    has_begun: bool

    @property
    def earned(self) -> Fraction | None:
        return None if self.grade.withheld else self.grade.points

    @property
    def complete(self) -> bool:
        return self.earned == Fraction(self.set.points)

    @property
    def is_open(self) -> bool:
        return self.set.published_at is not None and self.grade.terms.is_open

    @property
    def is_to_do(self) -> bool:
        return self.is_open and not (self.grade.terms.is_closed or self.grade.excused or self.complete)


def tasks_of(members: Sequence[Membership]) -> list[Task]:
    found = [(member, each) for member in members for each in problem_sets_of(member)]
    graded = grades((each for _, each in found), members)
    begun = set(Assignment.objects.filter(member__in=members, has_begun=True).values_list("problem_set", flat=True))
    tasks = [(member, Task(each, graded[member.user_id, each.pk], each.pk in begun)) for member, each in found]
    return [task for member, task in tasks if member.is_staff or task.grade.terms.is_given]

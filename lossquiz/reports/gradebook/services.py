from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.models import GradingJob, Submission
from lossquiz.assessment.grading.totals import Grade, grades
from lossquiz.assessment.problemsets.access import problem_sets_of
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF, Membership, Role
from lossquiz.courses.searching import matching
from lossquiz.courses.services import members
from lossquiz.reports.gradebook.totals import Mark, Weighting, percentage
from lossquiz.reports.gradebook.weights import weightings_of

ZERO = Fraction(0)


@dataclass(frozen=True, slots=True)
class Cell:
    problem_set: ProblemSet
    grade: Grade
    mark: Mark | None  # none if it is excused, or if all that there is waits to be graded
    is_ahead: bool  # not begun, with time left


@dataclass(frozen=True)
class Row:
    member: Membership
    cells: list[Cell]
    weightings: Sequence[Weighting]

    @cached_property
    def total(self) -> Fraction | None:
        return self._percentage(self.cells)

    @property
    def so_far(self) -> Fraction | None:
        begun = [cell for cell in self.cells if not cell.is_ahead]
        return self.total if len(begun) == len(self.cells) else self._percentage(begun)

    @property
    def pending(self) -> list[ProblemSet]:
        return [cell.problem_set for cell in self.cells if cell.grade.pending and not cell.grade.excused]

    def _percentage(self, cells: Iterable[Cell]) -> Fraction | None:
        return percentage({cell.problem_set.pk: cell.mark for cell in cells if cell.mark}, self.weightings)


@dataclass(frozen=True)
class Gradebook:
    problem_sets: list[ProblemSet]
    students: QuerySet[Membership]
    weightings: list[Weighting]

    @property
    def unweighted(self) -> list[ProblemSet]:
        placed = {id for each in self.weightings for id in each.problem_sets}
        return [each for each in self.problem_sets if self.weightings and each.pk not in placed]

    def rows(self, students: Iterable[Membership]) -> list[Row]:
        """The rows of these students only, so that a page works out no others."""
        students = list(students)
        found = grades(self.problem_sets, students)
        columns = [(each, Fraction(each.points)) for each in self.problem_sets]
        return [
            Row(
                member, [_cell(each, worth, found[member.user_id, each.pk]) for each, worth in columns], self.weightings
            )
            for member in students
        ]


def gradebook(user: User, course_id: int, search: str = "", section: str = "") -> Gradebook:
    published = [each for each in graded_sets(user, course_id) if each.published_at]
    students = matching(members(user, course_id).filter(role=Role.STUDENT), search, section)
    return Gradebook(published, students, weightings_of(course_id))


def graded_sets(user: User, course_id: int) -> list[ProblemSet]:
    return [each for each in problem_sets_of(membership(user, course_id, STAFF)) if each.is_graded]


def failures(user: User, course_id: int) -> QuerySet[GradingJob]:
    membership(user, course_id, STAFF)
    # As a join, SQLite would go through all the course's submissions to find the few.
    here = Submission.objects.filter(pk=OuterRef("pk"), question__item__problem_set__course_id=course_id)
    return GradingJob.failed().filter(Exists(here))


def retry_failures(user: User, course_id: int) -> int:
    return failures(user, course_id).update(tries=0)


def _cell(problem_set: ProblemSet, worth: Fraction, grade: Grade) -> Cell:
    counts = not grade.excused and (grade.points or not grade.pending)
    is_ahead = grade.points is None and not grade.terms.is_closed
    return Cell(problem_set, grade, Mark(grade.points or ZERO, worth) if counts else None, is_ahead)

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from lossquiz.accounts.models import User
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF, Role
from lossquiz.courses.services import members
from lossquiz.grading.models import GradingJob
from lossquiz.grading.totals import totals
from lossquiz.problemsets.access import problem_sets_of
from lossquiz.problemsets.models import ProblemSet, Purpose

IN_COURSE = "submission__question__item__problem_set__course_id"


@dataclass(frozen=True)
class Cell:
    problem_set_id: int
    points: Fraction | None  # none until something is graded
    ungraded: bool  # answers are waiting, or their grading failed, so the points may be too low


@dataclass(frozen=True)
class Row:
    student: User
    cells: list[Cell]

    @property
    def total(self) -> Fraction:
        return sum((cell.points for cell in self.cells if cell.points), Fraction(0))


@dataclass(frozen=True)
class Gradebook:
    problem_sets: list[ProblemSet]
    rows: list[Row]
    failures: int

    @property
    def points(self) -> Decimal:
        return sum((each.points for each in self.problem_sets), Decimal(0))


def gradebook(user: User, course_id: int) -> Gradebook:
    problem_sets = list(problem_sets_of(membership(user, course_id, STAFF)).exclude(published_at=None))
    # Read before the points, so that an answer graded in between is flagged and not missed.
    jobs = GradingJob.objects.filter(**{IN_COURSE: course_id}, submission__question__purpose=Purpose.GRADED)
    ungraded = set(jobs.values_list("submission__question__student_id", "submission__question__item__problem_set_id"))
    earned = totals(problem_sets)
    rows = []
    for member in members(user, course_id).filter(role=Role.STUDENT):
        places = [(member.user_id, each.pk) for each in problem_sets]
        rows.append(Row(member.user, [Cell(place[1], earned.get(place), place in ungraded) for place in places]))
    return Gradebook(problem_sets, rows, GradingJob.failed().filter(**{IN_COURSE: course_id}).count())


def retry_failures(user: User, course_id: int) -> int:
    membership(user, course_id, STAFF)
    return GradingJob.failed().filter(**{IN_COURSE: course_id}).update(tries=0)

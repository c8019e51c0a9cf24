"""What is due: across courses, and in one course."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.http import HttpResponse
from django.shortcuts import render

from lossquiz.accounts.request import Request
from lossquiz.assessment.grading.totals import Grade, grades
from lossquiz.assessment.problemsets.access import problem_sets_of
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet
from lossquiz.assessment.problemsets.terms import NEVER
from lossquiz.courses.access import membership
from lossquiz.courses.models import Membership
from lossquiz.courses.services import memberships_of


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
    def is_to_do(self) -> bool:
        return self.set.is_open and not (self.grade.terms.is_closed or self.grade.excused or self.complete)


def home(request: Request) -> HttpResponse:
    places = list(memberships_of(request.user))
    members, archived = ([each for each in places if each.course.is_archived == is_so] for is_so in (False, True))
    studies = [member for member in members if not member.is_staff]
    to_do = sorted(
        (task for task in _tasks(studies) if task.is_to_do), key=lambda task: task.grade.terms.due_at or NEVER
    )
    context = {"members": members, "archived": archived, "to_do": to_do, "studies": studies}
    return render(request, "classroom/home.html", context)


def course(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id)
    return render(request, "classroom/course.html", {"member": member, "tasks": _tasks([member])})


def _tasks(members: Sequence[Membership]) -> list[Task]:
    found = [(member, each) for member in members for each in problem_sets_of(member)]
    graded = grades((each for _, each in found), members)
    begun = set(Assignment.objects.filter(member__in=members, has_begun=True).values_list("problem_set", flat=True))
    return [Task(each, graded[member.user_id, each.pk], each.pk in begun) for member, each in found]

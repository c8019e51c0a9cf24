"""What is due: across courses, in one course, and in one problem set."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.classroom.outline import outline
from lossquiz.courses.access import membership
from lossquiz.courses.models import Course, Membership
from lossquiz.courses.services import memberships_of
from lossquiz.grading.totals import totals
from lossquiz.problemsets import issuing
from lossquiz.problemsets.access import problem_set_for, problem_sets_of
from lossquiz.problemsets.models import ProblemSet


@dataclass(frozen=True)
class Assignment:
    course: Course
    set: ProblemSet
    earned: Fraction | None

    @property
    def complete(self) -> bool:
        return self.earned == Fraction(self.set.points)


def home(request: Request) -> HttpResponse:
    members = list(memberships_of(request.user))
    assigned = _assignments(request.user, (member for member in members if not member.is_staff))
    to_do = [each for each in assigned if each.set.is_open and not each.set.is_past_due and not each.complete]
    to_do.sort(key=lambda each: each.set.due_at.timestamp() if each.set.due_at else float("inf"))
    context = {"members": members, "to_do": to_do, "studies": any(not member.is_staff for member in members)}
    return render(request, "classroom/home.html", context)


def course(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id)
    return render(
        request, "classroom/course.html", {"member": member, "assigned": _assignments(request.user, [member])}
    )


def problem_set(request: Request, id: int) -> HttpResponse:
    found, member = problem_set_for(request.user, id)
    steps = outline(issuing.questions_of(member, found))
    rows = [
        (item, step, step.credit * Fraction(item.points)) for item, step in zip(found.items.all(), steps, strict=False)
    ]
    context = {"member": member, "set": found, "rows": rows, "earned": sum(earned for *_, earned in rows)}
    return render(request, "classroom/problem_set.html", context)


@require_POST
def restart_trial(request: Request, id: int) -> HttpResponse:
    issuing.restart_trial(request.user, id)
    return redirect("problem_set", id)


def _assignments(user: User, members: Iterable[Membership]) -> list[Assignment]:
    found = [(member.course, each) for member in members for each in problem_sets_of(member)]
    earned = totals((each for _, each in found), question__student=user)
    return [Assignment(course, each, earned.get((user.pk, each.pk))) for course, each in found]

"""Who may see which problem set."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.courses.access import membership
from lossquiz.courses.models import EVERYONE, Membership, Role
from lossquiz.problemsets.models import ProblemSet


def problem_set_for(user: User, id: int, roles: Collection[Role] = EVERYONE) -> tuple[ProblemSet, Membership]:
    problem_set = get_object_or_404(ProblemSet, pk=id)
    member = membership(user, problem_set.course_id, roles)
    if not (member.is_staff or problem_set.published_at):
        raise Http404
    return problem_set, member


def require_open(problem_set: ProblemSet, member: Membership) -> None:
    if not (member.is_staff or problem_set.is_open):
        raise PermissionDenied("This problem set is not open yet.")


def problem_sets_of(member: Membership) -> QuerySet[ProblemSet]:
    found = ProblemSet.objects.filter(course_id=member.course_id).prefetch_related("items")
    return found if member.is_staff else found.exclude(published_at=None)

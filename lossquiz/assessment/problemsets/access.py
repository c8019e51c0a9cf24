"""Who may see which problem set."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.module_loading import import_string

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet
from lossquiz.core import sql
from lossquiz.courses.access import membership
from lossquiz.courses.models import EVERYONE, INSTRUCTORS, Membership, Role


def problem_set_for(user: User, id: int, roles: Collection[Role] = EVERYONE) -> tuple[ProblemSet, Membership]:
    problem_set = get_object_or_404(ProblemSet.objects.select_related("course"), pk=id)
    member = membership(user, problem_set.course_id, roles)
    if not (member.is_staff or problem_set.published_at):
        raise Http404
    require_shown(problem_set, member)
    member.course = problem_set.course
    if not is_given(problem_set, member):
        raise Http404
    return problem_set, member


def assignment_of(problem_set: ProblemSet, member: Membership) -> Assignment:
    assignment, _ = Assignment.objects.get_or_create(problem_set=problem_set, member=member)
    assignment.problem_set, assignment.member = problem_set, member
    return assignment


def is_given(problem_set: ProblemSet, member: Membership) -> bool:
    return member.is_staff or not problem_set.only_sittings or assignment_of(problem_set, member).window.is_given


def require_shown(problem_set: ProblemSet, member: Membership) -> None:
    may_be_hidden = member.is_test or (problem_set.is_linked and problem_set.pk != member.user.launched_set)
    if may_be_hidden and not member.is_staff and not _shown_to(member).filter(pk=problem_set.pk).exists():
        raise PermissionDenied("Students open this problem set by its own link in the LMS.")


def require_open(assignment: Assignment) -> None:
    """Refuses a student before their own window opens."""
    if assignment.member.is_staff:
        return
    terms = assignment.terms_for()
    if not (assignment.problem_set.published_at and terms.is_open):
        raise PermissionDenied(f"This problem set is {'not open yet' if terms.is_given else 'for other students'}.")


def require_not_excused(assignment: Assignment) -> None:
    if assignment.is_barred:
        raise PermissionDenied("You are excused from this exam, so you cannot open it.")


def require_begun(assignment: Assignment) -> None:
    """Refuses unless the questions may be seen, and notes that they were. Call it before showing any."""
    require_open(assignment)
    require_not_excused(assignment)
    if assignment.awaits_start:
        raise PermissionDenied("Start the exam to see its questions.")
    if not assignment.has_opened:
        assignment.has_opened = True
        Assignment.objects.filter(pk=assignment.pk).update(has_opened=True)


def problem_sets_of(member: Membership) -> QuerySet[ProblemSet]:
    found = ProblemSet.objects.filter(course_id=member.course_id).select_related("course").prefetch_related("items")
    return found if member.is_staff else found.exclude(published_at=None) & _shown_to(member)


def _shown_to(member: Membership) -> QuerySet[ProblemSet]:
    return ProblemSet.objects.filter(~import_string(settings.HIDDEN_SETS)(member))


def lock(assignment_ids: list[int]) -> None:
    """Locks assignments until the transaction ends. On SQLite a transaction already holds the only write lock."""
    if connection.features.has_select_for_update:
        sql.rows("SELECT 1 FROM problemsets_assignment WHERE id IN %s ORDER BY id FOR NO KEY UPDATE", assignment_ids)


def lock_class(problem_set: ProblemSet) -> None:
    """Locks all of a set's assignments in order, since locking some and then others could deadlock."""
    lock(list(problem_set.assignments.values_list("pk", flat=True)))


def locked_sets(course_id: int) -> QuerySet[ProblemSet]:
    """Locks and gives the course's published problem sets."""
    return ProblemSet.objects.filter(course_id=course_id).exclude(published_at=None).select_for_update(no_key=True)


@contextmanager
def editing(user: User, id: int) -> Iterator[ProblemSet]:
    problem_set_for(user, id, INSTRUCTORS)
    with transaction.atomic():
        yield get_object_or_404(ProblemSet.objects.select_for_update(no_key=True), pk=id)

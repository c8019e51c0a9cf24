"""Fixes the end of each finished exam around a change of terms, so that the change leaves it alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.utils import timezone

from lossquiz.assessment.problemsets.access import lock_class
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet


@contextmanager
def finished_exams_kept(problem_set: ProblemSet, *, reopen: bool = False) -> Iterator[None]:
    """Keeps finished exams finished through a change of times, unless told to `reopen` those that ran out."""
    if not (problem_set.is_exam and problem_set.published_at):
        yield
        return
    lock_class(problem_set)
    with _saving_ends(problem_set) as assignments:
        fix_ends(assignments)
        due_at = {each.pk: each.usual_window.due_at for each in assignments}
    yield
    with _saving_ends(problem_set) as assignments:
        for assignment in assignments:
            if reopen if assignment.started_at else assignment.usual_window.due_at != due_at.get(assignment.pk):
                resume(assignment)
        cut_off(assignments)


@contextmanager
def _saving_ends(problem_set: ProblemSet) -> Iterator[list[Assignment]]:
    assignments = list(problem_set.assignments.filter(handed_in_at=None).select_related("member"))
    ends = [each.ended_at for each in assignments]
    yield assignments
    moved = [each for each, end in zip(assignments, ends, strict=True) if each.ended_at != end]
    Assignment.objects.bulk_update(moved, ["ended_at"], batch_size=100)


def fix_ends(assignments: Iterable[Assignment]) -> None:
    """Fixes the end of each exam whose time has run out, before a change. The caller saves them."""
    for assignment in assignments:
        terms = assignment.terms_for()
        if terms.is_exam and terms.is_closed and not terms.is_over:
            assignment.ended_at = terms.closes_at


def cut_off(assignments: Iterable[Assignment]) -> None:
    """Ends now, and not in the past, each running exam that a change has left no time."""
    for assignment in assignments:
        terms = assignment.terms_for()
        if assignment.started_at and terms.is_closed and not terms.is_over:
            assignment.ended_at = timezone.now()


def resume(assignment: Assignment) -> bool:
    """Lets an exam whose time ran out go on, if its terms now leave it any. Says whether it is open."""
    ended_at, assignment.ended_at = assignment.ended_at, None
    if is_closed := assignment.terms_for().is_closed:
        assignment.ended_at = ended_at
    return not is_closed

"""Keeping a person's rows still while they are erased or merged, although that person may be answering."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import IntegrityError, OperationalError, transaction
from django.db.models import F, QuerySet

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import Course, Membership
from lossquiz.rosters.belongings import branches

MOST_TRIES, PAUSE_SECONDS = 50, 0.05
LOCK_NOT_AVAILABLE, UNIQUE_VIOLATION = "55P03", "23505"  # by their codes, as importing psycopg takes 9 MB
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def undisturbed(change: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Makes the change in a transaction, and starts again when it meets a row that somebody else is writing."""

    @wraps(change)
    def tried(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        for _ in range(MOST_TRIES):
            try:
                with transaction.atomic():
                    return change(*args, **kwargs)
            except (OperationalError, IntegrityError) as error:
                if getattr(error.__cause__, "sqlstate", None) not in (LOCK_NOT_AVAILABLE, UNIQUE_VIOLATION):
                    raise
            time.sleep(PAUSE_SECONDS)
        raise Refusal("Their work is being changed just now, so nothing was done. Try again.", 409)

    return tried


def hold(leaving: User, course_id: int | None = None, along_with: User | None = None) -> None:
    """Locks all that `leaving` has in a course, or anywhere, and the assignments of `along_with`.

    It waits for the rows that every writer takes, in the order in which they do. The rest it takes only if they are
    free, so it is never part of a deadlock. Parents come first, so that no new child can be committed.
    """
    people = [each.pk for each in (leaving, along_with) if each]
    places = Membership.including_dropped.filter(user__in=people)
    places = places.filter(course_id=course_id) if course_id else places
    courses = places.values("course_id")
    for rows in (
        Course.objects.filter(pk__in=courses),
        places,
        ProblemSet.objects.filter(course__in=courses),
        Assignment.objects.filter(member__in=places),
    ):
        _lock(rows, no_key=True)
    _lock(User.objects.filter(pk__in=people), no_key=True, nowait=True)
    for rows in User.objects.filter(pk=leaving.pk), *(each.rows for each in [*branches(leaving, course_id)][::-1]):
        _lock(rows, nowait=True)
    User.objects.filter(pk__in=people).update(removals=F("removals") + 1)


def _lock(rows: QuerySet[Any], **how: Any) -> None:
    list(rows.select_for_update(of=["self"], **how).order_by("pk").values_list("pk"))

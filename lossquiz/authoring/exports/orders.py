"""Staff ask for a file or for papers, watch them being made, and fetch them."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.authoring import records
from lossquiz.authoring.exports import files, printings, responses, tasks
from lossquiz.authoring.exports.models import PAPER, Export
from lossquiz.authoring.exports.versions import items_of
from lossquiz.core.refusal import Refusal
from lossquiz.core.work import dispatch
from lossquiz.core.work.jobs import LEASE
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

AT_ONCE = 200  # questions, counting every version, that are made while the request waits
MOST_RUNNING, MOST_KEPT = 3, 10  # in a course


def start(user: User, id: int, format: str, count: int | None) -> Export:
    """A small export has ended when this returns. A large one is left to a job."""
    problem_set, _ = problem_set_for(user, id, STAFF)
    if format == PAPER:
        size = printings.size_of(problem_set, count)
    elif count:
        size = files.size_of(problem_set, count)
    else:
        raise Refusal("Only papers can be made for each student by name.")
    export = Export(problem_set=problem_set, format=format, count=count, questions=len(items_of(problem_set)[0]))
    if size <= AT_ONCE:
        export.leased_until = timezone.now() + LEASE  # so that no sweep makes it too
    with transaction.atomic():
        _make_room(problem_set.course_id, is_small=size <= AT_ONCE)
        export.save()
    if size <= AT_ONCE:
        tasks.make(export)
    else:
        dispatch.after_commit(Export, [export.pk])
    return export_for(user, export.pk)


def exports_of(user: User, id: int) -> QuerySet[Export]:
    return _current().filter(problem_set=problem_set_for(user, id, STAFF)[0])


def export_for(user: User, id: int) -> Export:
    export = get_object_or_404(_current(), pk=id)
    membership(user, export.problem_set.course_id, STAFF)
    return export


def fetch(user: User, id: int) -> HttpResponse:
    export = export_for(user, id)
    if not export.file_format:
        raise Refusal("Papers have no file. Open their printing.", 409)
    if export.state != "ready":
        raise Refusal(export.error or "The file is still being made.", 409)
    content = get_object_or_404(Export, pk=id).content
    return responses.export_file(export.problem_set.title, export.file_format, bytes(content or b""))


def remove(user: User, id: int) -> None:
    """Stops an export, or deletes its file. Papers that it made are kept."""
    export_for(user, id).delete()


def _current() -> QuerySet[Export]:
    return Export.objects.exclude(expires_at__lte=timezone.now()).select_related("problem_set").defer("content")


def _make_room(course_id: int, *, is_small: bool) -> None:
    records.lock(course_id)
    held = Export.objects.filter(problem_set__course_id=course_id)
    running = held.filter(expires_at=None).exclude(pk__in=Export.failed())
    if not is_small and running.count() >= MOST_RUNNING:
        raise Refusal(f"This course has {MOST_RUNNING} exports under way. Wait for one, or stop it.", 429)
    oldest = held.exclude(pk__in=running).values_list("pk", flat=True)[MOST_KEPT - 1 :]
    held.filter(pk__in=list(oldest)).delete()

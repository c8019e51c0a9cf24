"""Building and publishing problem sets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.dispatch import Signal
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from exercises.families import USUAL_LEVEL
from exercises.ready_sets import ready_sets
from lossquiz.accounts.models import User
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, STAFF, Role
from lossquiz.problemsets import library
from lossquiz.problemsets.access import problem_set_for
from lossquiz.problemsets.models import Dataset, GenerationJob, Item, ProblemSet
from lossquiz.problemsets.tasks import generate_problem_sets
from lossquiz.refusal import Refusal
from lossquiz.work import dispatch

MOST_ITEMS = 500
YEARS = range(2000, 2201)
DEFAULT_POINTS = Decimal(10)

# Sent with `problem_set`, inside the transaction that changed what its answers are worth.
policy_changed = Signal()


@dataclass(frozen=True)
class Wanted:
    """What an instructor asks for in one place of a problem set."""

    family: str
    points: Decimal = DEFAULT_POINTS
    level: int = USUAL_LEVEL
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Progress:
    students: int
    ready: int
    failed: int

    @property
    def running(self) -> bool:
        return self.ready + self.failed < self.students


@transaction.atomic
def create_problem_set(user: User, course_id: int, items: Sequence[Wanted] = (), **fields: Any) -> ProblemSet:
    membership(user, course_id, INSTRUCTORS)
    problem_set = ProblemSet(course_id=course_id, **fields)
    _save(problem_set)
    _append(problem_set, items)
    return problem_set


def adopt(user: User, course_id: int, ready_set_id: str) -> ProblemSet:
    """A draft copy of a ready problem set."""
    membership(user, course_id, INSTRUCTORS)
    ready = ready_sets().get(ready_set_id)
    if ready is None:
        raise Http404
    items = [Wanted(family, level=level) for family, level in ready.questions]
    return create_problem_set(user, course_id, items, title=ready.title, attempts=ready.attempts)


def update_problem_set(user: User, id: int, items: Mapping[int, Wanted], **fields: Any) -> None:
    """`items` is by item id."""
    with _editing(user, id) as problem_set:
        policy = problem_set.attempts, problem_set.due_at
        for name, value in fields.items():
            setattr(problem_set, name, value)
        _save(problem_set)
        for item in problem_set.items.filter(pk__in=items):
            _change(item, items[item.pk])
        if policy != (problem_set.attempts, problem_set.due_at):
            policy_changed.send(ProblemSet, problem_set=problem_set)


def add_item(user: User, id: int, wanted: Wanted) -> Item:
    with _editing(user, id) as problem_set:
        (item,) = _append(problem_set, [wanted])
        if problem_set.published_at:
            _start_generating(problem_set)
        return item


def move_item(user: User, id: int, item_id: int, places: int) -> None:
    with _editing(user, id) as problem_set:
        items, moved = list(problem_set.items.all()), get_object_or_404(problem_set.items, pk=item_id)
        items.remove(moved)
        items.insert(max(moved.position - 1 + places, 0), moved)
        _renumber(items)


def remove_item(user: User, id: int, item_id: int) -> None:
    with _editing(user, id) as problem_set:
        _delete(problem_set.items.filter(pk=item_id), "this question. To stop it counting, set its points to 0")
        _renumber(list(problem_set.items.all()))


def delete_problem_set(user: User, id: int) -> None:
    with _editing(user, id) as problem_set:
        _delete(problem_set.items.all(), "this problem set, so it cannot be deleted")
        problem_set.delete()


def publish(user: User, id: int) -> None:
    """Safe to repeat: it then makes whatever is missing, and tries again where generation failed."""
    with _editing(user, id) as problem_set:
        if not problem_set.items.exists():
            raise Refusal("Add at least one question before publishing.")
        problem_set.published_at = problem_set.published_at or timezone.now()
        problem_set.save(update_fields=["published_at"])
        _start_generating(problem_set)


def progress(user: User, id: int) -> Progress:
    problem_set, member = problem_set_for(user, id, STAFF)
    left = problem_set.generation_jobs.count()
    students = max(member.course.memberships.filter(role=Role.STUDENT).count(), left)
    return Progress(students, students - left, GenerationJob.failed().filter(problem_set=problem_set).count())


@contextmanager
def _editing(user: User, id: int) -> Iterator[ProblemSet]:
    problem_set_for(user, id, INSTRUCTORS)
    with transaction.atomic():
        yield get_object_or_404(ProblemSet.objects.select_for_update(no_key=True), pk=id)


def _start_generating(problem_set: ProblemSet) -> None:
    problem_set.generation_jobs.all().delete()
    students = problem_set.course.memberships.filter(role=Role.STUDENT).values_list("user_id", flat=True)
    jobs = GenerationJob.objects.bulk_create(GenerationJob(problem_set=problem_set, student_id=id) for id in students)
    transaction.on_commit(lambda: dispatch.in_background(generate_problem_sets, [job.pk for job in jobs]))


def _save(problem_set: ProblemSet) -> None:
    _validate(problem_set, "title", "attempts")
    if any(date and date.year not in YEARS for date in (problem_set.opens_at, problem_set.due_at)):
        raise Refusal(f"Check the year: it must be from {YEARS[0]} to {YEARS[-1]}.")
    if problem_set.opens_at and problem_set.due_at and problem_set.due_at <= problem_set.opens_at:
        raise Refusal("The due date must come after the opening date.")
    problem_set.save()


def _append(problem_set: ProblemSet, wanted: Sequence[Wanted]) -> list[Item]:
    count = problem_set.items.count()
    if count + len(wanted) > MOST_ITEMS:
        raise Refusal(f"A problem set holds at most {MOST_ITEMS} questions.")
    items = [
        Item(problem_set=problem_set, position=position, **vars(each))
        for position, each in enumerate(wanted, start=count + 1)
    ]
    for item in items:
        _validate_item(item)
    return Item.objects.bulk_create(items)


def _change(item: Item, wanted: Wanted) -> None:
    if (item.level, item.options) != (wanted.level, wanted.options):
        if item.problem_set.published_at:
            raise Refusal("Students already have this question, so its level and options cannot change.", 409)
        Dataset.objects.filter(question__item=item).delete()  # the staff's trials
    elif item.points == wanted.points:
        return
    item.points, item.level, item.options = wanted.points, wanted.level, wanted.options
    _validate_item(item)
    item.save()


def _validate_item(item: Item) -> None:
    families = library.families(item.problem_set.course_id)
    if item.family not in families:
        raise Refusal(f"There is no family {item.family!r}. The families are {', '.join(families)}.")
    try:
        families[item.family].check(item.level, item.options)
    except ValueError as error:
        raise Refusal(str(error)) from None
    _validate(item, "points")


def _validate(record: models.Model, *names: str) -> None:
    try:
        record.clean_fields(exclude=[each.name for each in record._meta.fields if each.name not in names])
    except ValidationError as error:
        raise Refusal(" ".join(f"{name}: {' '.join(said)}" for name, said in error.message_dict.items())) from None


def _renumber(items: list[Item]) -> None:
    for position, item in enumerate(items, start=1):
        item.position = position
    Item.objects.bulk_update(items, ["position"])


def _delete(items: models.QuerySet[Item], what: str) -> None:
    try:
        Dataset.objects.filter(question__item__in=items).delete()
        items.delete()
    except models.ProtectedError:
        raise Refusal(f"Students have already answered {what}.", 409) from None

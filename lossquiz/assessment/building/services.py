"""Building and publishing problem sets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.db import models, transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from exercises.families import USUAL_LEVEL
from exercises.questions.weights import chosen_for
from exercises.ready_sets import ready_sets
from lossquiz.accounts.models import User
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.problemsets import dates, history, weighing
from lossquiz.assessment.problemsets.access import editing, lock_class
from lossquiz.assessment.problemsets.exam_ends import finished_exams_kept
from lossquiz.assessment.problemsets.generation import start_generating
from lossquiz.assessment.problemsets.models import MOST_ITEMS, Dataset, Item, ProblemSet
from lossquiz.assessment.problemsets.policy import SETTINGS, Counts, Kind, changed_by, usual_for
from lossquiz.assessment.problemsets.validation import require_complete, require_windows, validate, validate_item
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui import filters
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS

DEFAULT_POINTS = Decimal(10)
FIXED = "kind", "draw"  # by publishing


@dataclass(frozen=True)
class ItemSpec:
    """What an instructor asks for in one place of a problem set."""

    family: str
    points: Decimal = DEFAULT_POINTS
    level: int = USUAL_LEVEL
    options: Mapping[str, str] = field(default_factory=dict)
    justification: str = ""
    weights: Mapping[str, Decimal] | None = None  # of a new item's parts


@transaction.atomic
def create_problem_set(user: User, course_id: int, items: Sequence[ItemSpec] = (), **fields: Any) -> ProblemSet:
    membership(user, course_id, INSTRUCTORS)
    problem_set = ProblemSet(course_id=course_id, **usual_for(fields.get("kind", Kind.HOMEWORK), fields))
    _save(problem_set)
    _append(problem_set, items)
    return problem_set


def adopt(user: User, course_id: int, ready_set_id: str) -> ProblemSet:
    """A draft copy of a ready problem set."""
    membership(user, course_id, INSTRUCTORS)
    ready = ready_sets().get(ready_set_id)
    if ready is None:
        raise Http404
    items = [ItemSpec(family, level=level) for family, level in ready.questions]
    return create_problem_set(user, course_id, items, title=ready.title, **ready.policy)


def update_problem_set(
    user: User, id: int, items: Mapping[int, ItemSpec], *, reopen: bool = False, **fields: Any
) -> list[str]:
    """Changes settings, and `items` by id. Gives the settings that changed unasked, as a new kind brings its own."""
    with editing(user, id) as problem_set:
        before, zone, changed = _state(problem_set), problem_set.course.time_zone, changed_by(problem_set, fields)
        if problem_set.published_at and any(changed.get(name, before[name]) != before[name] for name in FIXED):
            raise Refusal("Students already have this problem set, so its kind and its draw cannot change.", 409)
        windows = dates.windows_of(problem_set) if problem_set.published_at else {}
        with finished_exams_kept(problem_set, reopen=reopen):
            for name, value in changed.items():
                setattr(problem_set, name, value)
            _save(problem_set)
            if before["due_at"] and not problem_set.due_at:
                _clear_own_dates(user, problem_set)
        for item in problem_set.items.filter(pk__in=items):
            _change(item, items[item.pk])
        after = _state(problem_set)
        if problem_set.published_at:
            require_complete(problem_set)
            if said := history.differences(before, after, zone):
                dates.record_for_class(problem_set, user, f"Changed {'; '.join(said)}.", windows)
            if reopen and problem_set.is_exam:
                history.record(problem_set, user, history.REOPENED)
            if said or reopen:
                follow_terms(problem_set, credit=reopen or any(before[name] != after[name] for name in SETTINGS))
        asked = before | fields
        return history.differences(asked, {name: after[name] for name in SETTINGS}, zone)


def _clear_own_dates(user: User, problem_set: ProblemSet) -> None:
    """Removes extensions along with the class's due date, or only those with an extension would have a deadline."""
    lock_class(problem_set)
    extended = problem_set.assignments.filter(opens_at=None).exclude(due_at=None).select_related("member")
    if ids := [each.pk for each in extended if each.usual_window.is_given and not each.usual_window.due_at]:
        problem_set.assignments.filter(pk__in=ids).update(due_at=None, is_early=False)
        history.record(problem_set, user, "Removed students' own due dates, along with the class's.")


def add_item(user: User, id: int, wanted: ItemSpec) -> Item:
    with editing(user, id) as problem_set:
        (item,) = _append(problem_set, [wanted])
        if problem_set.published_at:
            require_complete(problem_set)
            start_generating(problem_set)
            history.record(problem_set, user, f"Added question {item.position}, {item.title}.")
            follow_terms(problem_set, credit=False)
        return item


def weigh_parts(user: User, id: int, item_id: int, weights: Mapping[str, Decimal] | None) -> Item:
    """Sets how a question's parts share its points. With None they take their usual weights."""
    with editing(user, id) as problem_set:
        item = get_object_or_404(problem_set.items, pk=item_id)
        new = weighing.checked(item, weights)
        if new != item.weights:
            before, item.weights = _in_points(item), new
            item.save(update_fields=["weights"])
            if problem_set.published_at:
                said = f"Changed the points of question {item.position}'s parts from {before} to {_in_points(item)}."
                history.record(problem_set, user, said)
            follow_terms(problem_set)
        return item


def _in_points(item: Item) -> str:
    return " + ".join(filters.points(part.points) for part in weighing.parts_of(item))


def move_item(user: User, id: int, item_id: int, places: int) -> None:
    with editing(user, id) as problem_set:
        items, moved = list(problem_set.items.all()), get_object_or_404(problem_set.items, pk=item_id)
        items.remove(moved)
        items.insert(max(moved.position - 1 + places, 0), moved)
        _renumber(items)


def remove_item(user: User, id: int, item_id: int) -> None:
    with editing(user, id) as problem_set:
        removed = problem_set.items.filter(pk=item_id).first()
        if removed is None:  # a double click
            return
        _delete(problem_set, problem_set.items.filter(pk=item_id), "this question. To stop it counting, drop it")
        _renumber(list(problem_set.items.all()))
        if problem_set.published_at:
            require_complete(problem_set)
            history.record(problem_set, user, f"Removed question {removed.position}, {removed.title}.")
            follow_terms(problem_set, credit=False)


def delete_problem_set(user: User, id: int) -> None:
    with editing(user, id) as problem_set:
        _delete(problem_set, problem_set.items.all(), "this problem set, so it cannot be deleted")
        problem_set.delete()


def publish(user: User, id: int) -> None:
    """Publishes a set and has its questions made. A repeat makes whatever is missing or failed."""
    with editing(user, id) as problem_set:
        require_complete(problem_set)
        problem_set.published_at = problem_set.published_at or timezone.now()
        problem_set.save(update_fields=["published_at"])
        start_generating(problem_set)
        follow_terms(problem_set, credit=False)


def release(user: User, id: int, *, released: bool = True) -> None:
    """Shows the verdicts and solutions that wait for the instructor, or hides them again."""
    with editing(user, id) as problem_set:
        if released != (problem_set.released_at is not None):
            problem_set.released_at = timezone.now() if released else None
            problem_set.save(update_fields=["released_at"])
            history.record(problem_set, user, "Released the results." if released else "Hid the results again.")
            follow_terms(problem_set, credit=False)


def _state(problem_set: ProblemSet) -> dict[str, Any]:
    points = {f"question {item.position}'s points": item.points for item in problem_set.items.all()}
    return {name: getattr(problem_set, name) for name in SETTINGS} | points


def _save(problem_set: ProblemSet) -> None:
    validate(problem_set, "title", *SETTINGS)
    problem_set.refuse_contradictions()
    require_windows(problem_set)
    if problem_set.withholds:  # or every guess could be sent unseen
        problem_set.counts, problem_set.limit_guessing = Counts.LAST, False
    problem_set.save()


def _append(problem_set: ProblemSet, wanted: Sequence[ItemSpec]) -> list[Item]:
    count = problem_set.items.count()
    if count + len(wanted) > MOST_ITEMS:
        raise Refusal(f"A problem set holds at most {MOST_ITEMS} questions.")
    items = [
        Item(problem_set=problem_set, position=position, **vars(each))
        for position, each in enumerate(wanted, start=count + 1)
    ]
    for item, each in zip(items, wanted, strict=True):
        validate_item(item)
        item.weights = weighing.checked(item, each.weights)
    return Item.objects.bulk_create(items)


def _change(item: Item, wanted: ItemSpec) -> None:
    if (item.level, item.options, item.justification) != (wanted.level, wanted.options, wanted.justification):
        if item.problem_set.published_at:
            raise Refusal("Students already have this question, so what it asks cannot change.", 409)
        lock_class(item.problem_set)
        Dataset.objects.filter(question__item=item).delete()  # the staff's trials
        if (item.level, item.options) != (wanted.level, wanted.options):  # it now has other parts
            item.weights = chosen_for(item.family)
    elif item.points == wanted.points:
        return
    item.points, item.level, item.options = wanted.points, wanted.level, wanted.options
    item.justification = wanted.justification
    validate_item(item)
    item.save()


def _renumber(items: list[Item]) -> None:
    for position, item in enumerate(items, start=1):
        item.position = position
    Item.objects.bulk_update(items, ["position"])


def _delete(problem_set: ProblemSet, items: models.QuerySet[Item], what: str) -> None:
    lock_class(problem_set)  # so that no answer comes between the check and the deletion
    list(items.select_for_update())  # nor a question, for somebody who is new to the set
    try:
        Dataset.objects.filter(question__item__in=items).delete()
        items.delete()
    except models.ProtectedError:
        raise Refusal(f"Students have already answered {what}.", 409) from None

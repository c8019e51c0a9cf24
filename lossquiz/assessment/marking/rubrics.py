"""A written part's rubric. A change to it marks again every answer that it bears on."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from django.db import transaction
from django.shortcuts import get_object_or_404

from exercises.questions.model import marked_by_hand
from exercises.verdicts import Verdict
from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import item_for
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.models import Rubric, RubricItem
from lossquiz.assessment.grading.rubric_marks import Applied, RubricMark
from lossquiz.assessment.marking.storing import Given, store
from lossquiz.assessment.problemsets import history
from lossquiz.assessment.problemsets.access import lock_class
from lossquiz.assessment.problemsets.models import Item, ProblemSet, Purpose
from lossquiz.assessment.problemsets.sampling import samples
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.filters import signed
from lossquiz.courses.models import STAFF

MOST_ITEMS, LONGEST, MOST_POINTS = 30, 300, 1000


def written_parts(item: Item) -> dict[str, str]:
    """The prompts of the item's written parts, by id."""
    parts = item.questions.order_by("pk").values_list("parts", flat=True).last() or samples(item)[0]["parts"]
    return {part["id"]: part["prompt"] for part in parts if part["id"] in marked_by_hand(parts)}


def rubric_of(item_id: int, part: str) -> tuple[bool, list[RubricItem]]:
    """Whether its marks start from full points, and its items."""
    rubric = Rubric.objects.filter(item=item_id, part=part).first()
    return (rubric.starts_full, list(rubric.items.all())) if rubric else (True, [])


def marking(item_id: int, part: str, chosen: Collection[int], comment: str) -> RubricMark:
    """The mark that the chosen items make, as they are now. Call it with the answer's assignment locked."""
    starts_full, items = rubric_of(item_id, part)
    if not items:
        raise Refusal("This part has no rubric yet. Add an item to it, or give a per cent.")
    if set(chosen) - {each.pk for each in items}:
        raise Refusal("One of those items is not in this part's rubric. It may just have been removed.", 409)
    applied = tuple(_applied(each) for each in items if each.pk in chosen)
    return RubricMark(Verdict.CORRECT, comment, starts_full=starts_full, items=applied)


def add(user: User, item_id: int, part: str, text: str, points: Decimal) -> RubricItem:
    item = item_for(user, item_id, STAFF)
    with _locked(item, part) as rubric:
        if rubric.items.count() >= MOST_ITEMS:
            raise Refusal(f"A rubric has at most {MOST_ITEMS} items.")
        return rubric.items.create(text=_checked(text, points), points=points)


def change(user: User, id: int, text: str | None = None, points: Decimal | None = None) -> RubricItem:
    with _changing(user, id) as found:
        before = _applied(found)
        found.points = found.points if points is None else points
        found.text = _checked(found.text if text is None else text, found.points)
        if (after := _applied(found)) != before:
            found.save()
            _mark_again(user, found.rubric, f"{_named(before)} is now {_named(after)}")
        return found


def remove(user: User, id: int) -> None:
    with _changing(user, id) as found:
        said = f"{_named(_applied(found))} is removed"
        found.delete()
        _mark_again(user, found.rubric, said)


def set_start(user: User, item_id: int, part: str, starts_full: bool) -> None:
    with _locked(item_for(user, item_id, STAFF), part) as rubric:
        if starts_full != rubric.starts_full:
            rubric.starts_full = starts_full
            rubric.save()
            _mark_again(user, rubric, f"marks now start from {'full points' if starts_full else 'nothing'}")


def item_with(user: User, id: int) -> tuple[Item, str]:
    """The problem set's item, and the part, in whose rubric the item with this id is."""
    rubric = get_object_or_404(Rubric, items=id)
    return item_for(user, rubric.item_id, STAFF), rubric.part


@contextmanager
def _locked(item: Item, part: str) -> Iterator[Rubric]:
    """Holds the whole class, so that no mark is given by the old rubric while the others are changed."""
    if not item.rubrics.filter(part=part).exists() and part not in written_parts(item):
        raise Refusal("This question has no such written part.")
    with transaction.atomic():
        lock_class(get_object_or_404(ProblemSet.objects.select_for_update(no_key=True), pk=item.problem_set_id))
        yield item.rubrics.get_or_create(part=part)[0]


@contextmanager
def _changing(user: User, id: int) -> Iterator[RubricItem]:
    with _locked(*item_with(user, id)) as rubric:
        yield get_object_or_404(rubric.items, pk=id)


def _mark_again(user: User, rubric: Rubric, what: str) -> None:
    item, now = rubric.item, {each.pk: _applied(each) for each in rubric.items.all()}
    questions = records.many(item.questions.filter(purpose=Purpose.GRADED))
    marks = []
    for question, work in zip(questions, records.work_on(questions), strict=True):
        for answer in work.answers:
            if answer.part == rubric.part and isinstance(old := answer.marking, RubricMark):
                items = tuple(now[each.id] for each in old.items if each.id in now)
                if (new := replace(old, starts_full=rubric.starts_full, items=items)) != old:
                    marks.append(Given(question, answer, new))
    if marks:  # the class is not told what the rubric says, since some may yet answer
        history.record(item.problem_set, user, f"Changed the rubric of “{item.title}”.")
    store(user, marks, lambda _: f"In the rubric of “{item.title}”, {what}.")


def _checked(text: str, points: Decimal) -> str:
    text = " ".join(text.replace("\0", "").split())
    if not 0 < len(text) <= LONGEST:
        raise Refusal(f"Say what the item is for, in at most {LONGEST} characters.")
    if not points.is_finite() or abs(points) > MOST_POINTS or points != round(points, 2):
        raise Refusal(f"An item's points are from −{MOST_POINTS} to {MOST_POINTS}, with at most two decimal places.")
    return text


def _applied(item: RubricItem) -> Applied:
    return Applied(item.pk, item.text, Fraction(item.points))


def _named(item: Applied) -> str:
    return f"“{item.text}” ({signed(item.points)})"

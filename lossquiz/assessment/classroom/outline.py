"""A person's questions in one problem set, each with how far they have got."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from lossquiz.assessment.problemsets.models import MOST_ITEMS, Assignment, Question

REACH = 4


class Step(NamedTuple):
    question_id: int
    position: int
    number: int  # its place among the person's own questions, which may be drawn
    state: str


def outline(assignment: Assignment, purpose: str, *, withheld: bool, around: int | None = None) -> list[Step]:
    """A step for each question, or only for the neighbours of the one at the position `around`."""
    is_drawn = assignment.problem_set.draw is not None
    first, last = (around - REACH, around + REACH) if around and not is_drawn else (0, MOST_ITEMS)
    steps = []
    for rank, row in enumerate(_rows(assignment.pk, purpose, first, last), start=1):
        id, position, *rest = row
        steps.append(Step(id, position, rank if is_drawn else position, _state(*rest, withheld=withheld)))
    here = next((index for index, step in enumerate(steps) if step.position == around), None)
    return steps if here is None else steps[max(here - REACH, 0) : here + REACH + 1]


def _state(draft: dict[str, str] | None, parts: int, answered: int, right: int, credit: str, *, withheld: bool) -> str:
    if parts and withheld and answered == parts:
        return "answered"
    if parts and not withheld and (right == parts or credit == "1"):
        return "complete"
    if draft and any(text.strip() for text in draft.values()):
        return "drafted"
    return "started" if (answered if withheld else parts) else "not started"


def _rows(assignment_id: int, purpose: str, first: int, last: int) -> QuerySet[Question, Any]:
    found = Question.objects.filter(assignment_id=assignment_id, purpose=purpose, retired="")
    near = found.filter(item__position__gte=first, item__position__lte=last).order_by("item__position")
    cached = (f"cached_score__{name}" for name in ("parts", "answered", "right", "credit"))
    return near.values_list("pk", "item__position", "draft__answers", *cached)

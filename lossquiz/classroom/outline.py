"""A person's questions in one problem set, each with how far they have got."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from lossquiz.prepared import prepared
from lossquiz.problemsets.models import Assignment, Question
from lossquiz.problemsets.services import MOST_ITEMS

REACH = 4


class Step(NamedTuple):
    question_id: int
    item_id: int
    position: int
    number: int  # its place among the person's own questions, which may be drawn
    state: str = "not started"
    parts: int = 0
    answered: int = 0
    right: int = 0
    credit: str = "0"


def outline(assignment: Assignment, purpose: str, *, withheld: bool, around: int | None = None) -> list[Step]:
    """All of them, or only the neighbours of the question at the position `around`."""
    is_drawn = assignment.problem_set.draw is not None
    first, last = (around - REACH, around + REACH) if around and not is_drawn else (0, MOST_ITEMS)
    steps = []
    for rank, row in enumerate(_rows(assignment.pk, purpose, first, last), start=1):
        id, item_id, position, parts, answered, right, credit = row
        step = Step(id, item_id, position, rank if is_drawn else position)
        if withheld and answered:
            step = step._replace(state="answered" if answered == parts else "started", parts=parts, answered=answered)
        elif parts and not withheld:
            state = "complete" if right == parts or credit == "1" else "started"
            step = Step(*step[:4], state, parts, answered, right, credit)
        steps.append(step)
    here = next((index for index, step in enumerate(steps) if step.position == around), None)
    return steps if here is None else steps[max(here - REACH, 0) : here + REACH + 1]


@prepared
def _rows(assignment_id: int, purpose: str, first: int, last: int) -> QuerySet[Question, Any]:
    found = Question.objects.filter(assignment_id=assignment_id, purpose=purpose, retired="")
    near = found.filter(item__position__gte=first, item__position__lte=last).order_by("item__position")
    cached = (f"cached_score__{name}" for name in ("parts", "answered", "right", "credit"))
    return near.values_list("pk", "item", "item__position", *cached)

"""A person's questions in one problem set, each with how far they have got."""

from typing import NamedTuple

from lossquiz.assessment.problemsets.models import MOST_ITEMS, Assignment, Question
from lossquiz.core import sql

REACH = 4
_ROWS = sql.Values(
    Question,
    "id item__position draft__answers cached_score__parts cached_score__answered cached_score__right "
    "cached_score__credit",
    "assignment_id = %s AND purpose = %s AND retired = '' AND item.position BETWEEN %s AND %s ORDER BY item.position",
)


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
    for rank, row in enumerate(_ROWS(assignment.pk, str(purpose), first, last), start=1):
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

"""A person's questions in one problem set, each with how far they have got."""

from fractions import Fraction
from typing import NamedTuple

from lossquiz.problemsets.models import Question


class Step(NamedTuple):
    question_id: int
    item_id: int
    number: int  # its place among the person's own questions, which may be drawn
    state: str
    parts: int = 0
    answered: int = 0
    right: int | None = None
    credit: Fraction | None = None


def outline(assignment_id: int, purpose: str, *, withheld: bool) -> list[Step]:
    found = Question.objects.filter(assignment_id=assignment_id, purpose=purpose, retired="").order_by("item__position")
    cached = (f"cached_score__{name}" for name in ("parts", "answered", "right", "credit"))
    steps = []
    for number, (id, item_id, parts, answered, right, credit) in enumerate(found.values_list("pk", "item", *cached), 1):
        if parts is None or (withheld and not answered):
            steps.append(Step(id, item_id, number, "not started", credit=None if withheld else Fraction(0)))
        elif withheld:
            steps.append(Step(id, item_id, number, "answered" if answered == parts else "started", parts, answered))
        else:
            state = "complete" if right == parts or credit == "1" else "started"
            steps.append(Step(id, item_id, number, state, parts, answered, right, Fraction(credit)))
    return steps

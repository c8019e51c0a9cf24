"""What a problem set and its items must satisfy."""

from django.core.exceptions import ValidationError
from django.db import models

from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.core.refusal import Refusal, as_refusal


def require_complete(problem_set: ProblemSet) -> None:
    """Refuses a set that lacks what a draft may lack and a published set may not."""
    items = list(problem_set.items.values_list("points", "dropped"))
    kept = sum(not dropped for _, dropped in items)
    if not kept:
        raise Refusal("A published problem set needs at least one question.")
    if problem_set.draw and problem_set.draw > kept:
        raise Refusal(f"Each student is to draw {problem_set.draw} questions, and there are only {kept}.")
    if problem_set.draw and len({points for points, _ in items}) > 1:
        raise Refusal("Questions that are drawn must all be worth the same, so that every student's total is.")
    if problem_set.withholds and not (problem_set.due_at or problem_set.minutes):
        raise Refusal("Verdicts are withheld until the work ends, so it needs a due date or a time limit.")


def validate_item(item: Item) -> None:
    families = library.families(item.problem_set.course_id)
    if item.family not in families:
        raise Refusal(f"There is no family {item.family!r}. The families are {', '.join(families)}.")
    with as_refusal():
        families[item.family].check(item.level, item.options)
    validate(item, "points", "justification")


def validate(record: models.Model, *names: str) -> None:
    try:
        record.clean_fields(exclude=[each.name for each in record._meta.fields if each.name not in names])
    except ValidationError as error:
        raise Refusal(" ".join(f"{name}: {' '.join(said)}" for name, said in error.message_dict.items())) from None

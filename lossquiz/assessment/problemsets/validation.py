"""What a problem set and its items must satisfy."""

from django.core.exceptions import ValidationError
from django.db import models

from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.assessment.problemsets.policy import require_likely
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
    if problem_set.withholds and not (problem_set.minutes or all(each.due_at for each in problem_set.windows)):
        raise Refusal("Verdicts are withheld until the work ends, so it needs a due date or a time limit.")


def require_windows(problem_set: ProblemSet) -> None:
    for sitting in problem_set.timetable:
        require_likely(sitting.opens_at, sitting.due_at)
        if problem_set.window_of(sitting).is_empty:
            raise Refusal(f"The sitting “{sitting.name}” would be due before it opens. Give it both of its dates.")
        if sitting.access_code and not problem_set.is_exam:
            raise Refusal(f"Only an exam can need an access code, and the sitting “{sitting.name}” has one.")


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

"""Points, added up from the cached scores."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from lossquiz.grading.models import CachedScore
from lossquiz.problemsets.models import ProblemSet, Purpose


def totals(problem_sets: Iterable[ProblemSet], **among: Any) -> dict[tuple[int, int], Fraction]:
    """Exact points by student id and problem set id, wherever anything was graded. `among` narrows the scores."""
    items = {item.pk: (each.pk, *item.points.as_integer_ratio()) for each in problem_sets for item in each.items.all()}
    scores = CachedScore.objects.filter(question__item__in=items, question__purpose=Purpose.GRADED, **among)
    earned: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for student_id, item_id, right, parts in scores.values_list(
        "question__student_id", "question__item_id", "right", "parts"
    ):
        problem_set_id, top, bottom = items[item_id]
        earned[student_id, problem_set_id] += Fraction(top * right, bottom * parts)
    return dict(earned)

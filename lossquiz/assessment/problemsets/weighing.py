"""An item's parts, and the weights that an instructor may give them."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from exercises.maths.numbers import plain
from exercises.questions.model import OpenPart, without_key
from exercises.questions.weights import MOST_WEIGHT, chosen_for, shares_of, usual_weights, weights_under
from lossquiz.assessment.problemsets.models import Item
from lossquiz.assessment.problemsets.sampling import written_part
from lossquiz.core.refusal import Refusal

SEEDS = range(1, 13)  # the same everywhere, so that weights which one course takes, its copy takes too


@dataclass(frozen=True)
class WeighedPart:
    id: str
    kind: str
    prompt: str  # in one version
    weight: Fraction
    points: Fraction  # in that version


def parts_of(item: Item) -> list[WeighedPart]:
    """Every part that the item's versions have, since a family may not ask the same of everybody."""
    found: dict[str, WeighedPart] = {}
    for parts in _versions(item):
        weights = weights_under(item.weights, usual_weights(parts))
        points = shares_of(Fraction(item.points), weights)
        for part in parts:
            id = part["id"]
            found.setdefault(id, WeighedPart(id, part["kind"], part["prompt"], weights[id], points[id]))
    return list(found.values())


def _versions(item: Item) -> list[list[OpenPart]]:
    notation = item.problem_set.course.full_notation
    made = (item.source.generate(seed, item.level, item.options, notation) for seed in SEEDS)
    versions = [[*map(without_key, each["parts"] + written_part(item))] for each in made]
    # Students may hold an earlier revision of an own question.
    return [*versions, *(item.questions.order_by("pk").values_list("parts", flat=True)[:1] if item.pk else ())]


def checked(item: Item, weights: Mapping[str, Decimal] | None) -> dict[str, str] | None:
    """The weights as the item stores them. None stands for the usual ones."""
    if not weights:
        return chosen_for(item.family) if weights is None else {}
    ids = [part.id for part in parts_of(item)]
    for id, weight in weights.items():
        if id not in ids:
            raise Refusal(f"“{item.title}” has no part {id[:40]!r}. Its parts are {', '.join(ids)}.")
        if not (weight.is_finite() and 0 <= weight <= MOST_WEIGHT and weight == round(weight, 2)):
            raise Refusal(f"A part's weight must be from 0 to {MOST_WEIGHT}, with at most two decimal places.")
    if not any(weights.get(id, 1) for id in ids):
        raise Refusal("At least one part must weigh more than 0.")
    return {id: plain(weights[id]) if weights[id] else "0" for id in ids if weights.get(id, 1) != 1}

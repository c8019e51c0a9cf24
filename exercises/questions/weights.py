"""How a question's parts share its points: in proportion to their weights."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from exercises.kinds import kind_of
from exercises.questions.model import OpenPart

MOST_WEIGHT = 1000
# The API promises that the parts of these share equally.
EQUALLY_SHARED = "best-slope", "loss-at-w", "best-constant", "risk-parabola"

# Weights by part, as exact text, in which a part that is not named weighs 1. None leaves each part its usual weight.
Chosen = Mapping[str, str] | None


def chosen_for(family: str) -> dict[str, str] | None:
    """The choice for a family when nobody has made one."""
    return {} if family in EQUALLY_SHARED else None


def usual_weights(parts: Iterable[OpenPart]) -> dict[str, Fraction]:
    """Each part's weight by its author, or else by its kind."""
    return {part["id"]: Fraction(part.get("weight", kind_of(part).weight)) for part in parts}


def weights_under(chosen: Chosen, usual: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """The weights in force. A version that has only parts of no weight shares equally, so that it can be earned."""
    weights = dict(usual) if chosen is None else {id: Fraction(chosen.get(id, 1)) for id in usual}
    return weights if any(weights.values()) else dict.fromkeys(weights, Fraction(1))


def shares_of(points: Fraction, weights: Mapping[str, Fraction]) -> dict[str, Fraction]:
    total = sum(weights.values())
    return {id: points * weight / total for id, weight in weights.items()}

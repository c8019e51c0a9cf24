"""The staff's decisions on a question's points. Each kind holds apart from the others, so their order is no matter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from lossquiz.core.rounding import points as shown


@dataclass(frozen=True)
class Ruling:
    """An override, or with `is_floor`, points that a regrade let the student keep. No points lift those of its kind."""

    points: Fraction | None  # of the whole question
    is_floor: bool = False
    reason: str = ""
    parts: Mapping[str, Fraction] = field(default_factory=dict)  # kept by part; of a written part, its worth is kept


def override_in(rulings: Sequence[Ruling]) -> Ruling | None:
    last = next((each for each in reversed(rulings) if not each.is_floor), None)
    return last if last and last.points is not None else None


def floors_in(rulings: Sequence[Ruling]) -> list[Ruling]:
    floors: list[Ruling] = []
    for ruling in rulings:
        if ruling.is_floor:
            floors = [] if ruling.points is None else [*floors, ruling]
    return floors


def explained(ruling: Ruling) -> str:
    if ruling.is_floor:
        return f"Kept from before a regrade that was to lower no score: {ruling.reason}"
    return f"Set to {shown(ruling.points or 0)} points by the staff: {ruling.reason}"

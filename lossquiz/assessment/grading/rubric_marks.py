"""A mark by a rubric. It is held in points, so its share of the part follows the part's worth."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple, Self

from exercises.questions.marking import Marking
from exercises.verdicts import Verdict
from lossquiz.core import rounding


class Applied(NamedTuple):
    """An item of a rubric, as it stood when it was given."""

    id: int
    text: str
    points: Fraction  # negative if it takes some


@dataclass(frozen=True)
class RubricMark(Marking):
    starts_full: bool = True
    items: tuple[Applied, ...] = ()
    worth: Fraction = Fraction(1)  # of the part

    @property
    def points(self) -> Fraction:
        total = self.worth * self.starts_full + sum(item.points for item in self.items)
        return min(max(total, Fraction(0)), self.worth)

    @property
    def earned(self) -> Fraction:  # type: ignore[override]  # a whole per cent would lose a third of a point
        return 100 * self.points / self.worth if self.worth else Fraction(100 * self.starts_full)

    def at(self, worth: Fraction) -> Self:
        """The mark in a part of that worth."""
        earned = replace(self, worth=worth).earned
        verdict = Verdict.CORRECT if earned else Verdict.INCORRECT
        return replace(self, worth=worth, verdict=verdict, percent=int(rounding.points(earned, 0)))

    def stored(self) -> dict[str, Any]:
        items = [[id, text, str(points)] for id, text, points in self.items]
        rubric = {"starts_full": self.starts_full, "items": items}
        return {"verdict": self.verdict, "message": self.message, "rubric": rubric}

    @classmethod
    def read(cls, verdict: Verdict, message: str, rubric: dict[str, Any]) -> Self:
        items = tuple(Applied(id, text, Fraction(points)) for id, text, points in rubric["items"])
        return cls(verdict, message, starts_full=rubric["starts_full"], items=items)


def items_of(marking: Marking | None) -> tuple[Applied, ...]:
    return marking.items if isinstance(marking, RubricMark) else ()

"""What somebody's first tries say of their strengths. Pure functions of the tries, which come newest first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from exercises.families import LEVELS, USUAL_LEVEL, Family

RECENT = 20


class Try(NamedTuple):
    """The first readable answer to one part of one question."""

    at: datetime
    family: str
    level: int
    part: str
    right: bool
    mistake: str


@dataclass(frozen=True)
class Mastery:
    right: int
    tried: int  # at most RECENT

    @property
    def name(self) -> str:
        if self.right >= 0.85 * RECENT:
            return "Mastered"
        return "Not started" if not self.tried else "Needs work" if self.is_weak else "Getting there"

    @property
    def is_weak(self) -> bool:
        return self.tried >= 4 and self.right < self.tried / 2

    @property
    def level(self) -> int:
        return max(LEVELS) if self.name == "Mastered" else min(LEVELS) if self.is_weak else USUAL_LEVEL

    @property
    def need(self) -> float:
        """A weight for choosing questions. What is untried stands halfway, and what is mastered still turns up."""
        missed = (self.tried - self.right + 1) / (self.tried + 2)
        return missed**2 + 0.03


def mastery(tries: Iterable[Try], families: Iterable[Family]) -> Mastery:
    ids = {family.id for family in families}
    recent = list(islice((each.right for each in tries if each.family in ids), RECENT))
    return Mastery(sum(recent), len(recent))


def open_mistakes(tries: Sequence[Try]) -> list[Try]:
    """Named mistakes that no later right answer to the same part has cleared, each once."""
    cleared, found = set(), dict[tuple[str, str], Try]()
    for each in tries:
        if each.right:
            cleared.add((each.family, each.part))
        elif each.mistake and (each.family, each.part) not in cleared:
            found.setdefault((each.family, each.mistake), each)
    return list(found.values())

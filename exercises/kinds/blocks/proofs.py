"""The proofs that some blocks allow, and how far an answer is from the nearest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import sha256
from math import perm
from typing import Self

GUESSES, LUCKY = 60, 12  # so many guesses are tried at each length, and a lucky one has this rank among them


@dataclass(frozen=True)
class Proofs:
    """A proof has each of the `steps` once, after all that it `rests_on`, and none of the other `blocks`."""

    blocks: tuple[str, ...]
    steps: tuple[str, ...]
    rests_on: frozenset[tuple[str, str]]  # a step and an earlier one, directly or not

    @classmethod
    def of(cls, blocks: Sequence[str], steps: Sequence[str], after: Mapping[str, Sequence[str]]) -> Self:
        """`steps` are in one valid order. Raises `ValueError` if they are not."""
        below: dict[str, set[str]] = {}
        for step in steps:
            if not below.keys() >= set(direct := after.get(step, ())):
                raise ValueError("A step can rest only on steps that come before it.")
            below[step] = set(direct).union(*(below[each] for each in direct))
        return cls(tuple(blocks), tuple(steps), frozenset((step, each) for step in steps for each in below[step]))

    def first_fault(self, answer: Sequence[str]) -> int | None:
        """The place of the first block that does not follow from those before it."""
        return next((at for at, block in enumerate(answer) if not self._follows(block, answer[:at])), None)

    def _follows(self, block: str, before: Sequence[str]) -> bool:
        return block in self.steps and all(each in before for step, each in self.rests_on if step == block)

    def distance(self, answer: Sequence[str]) -> int:
        """The fewest blocks to take out and put in for a proof. A move is one of each."""

        @cache
        def most_kept(rest: tuple[str, ...]) -> int:
            if not rest:
                return 0
            beside_first = tuple(each for each in rest[1:] if (rest[0], each) not in self.rests_on)
            return max(1 + most_kept(beside_first), most_kept(rest[1:]))

        return len(answer) + len(self.steps) - 2 * most_kept(tuple(each for each in answer if each in self.steps))

    def share(self, answer: Sequence[str]) -> Fraction:
        return max(1 - Fraction(self.distance(answer), len(self.steps)), Fraction(0))

    @property
    def count(self) -> int:
        """How many proofs there are."""

        @cache
        def endings(said: frozenset[str]) -> int:
            following = [step for step in self.steps if step not in said and self._follows(step, tuple(said))]
            return sum(endings(said | {step}) for step in following) or 1

        return endings(frozenset())

    @property
    def odds(self) -> Fraction:
        """That a guess with the right number of blocks is a proof."""
        return Fraction(self.count, perm(len(self.blocks), len(self.steps)))


@lru_cache(512)
def luck(proofs: Proofs) -> Fraction:
    """The share that a lucky guess has right, at the best length. The guesses are the same each time."""
    guesses = [
        sorted(proofs.blocks, key=lambda block: sha256(f"{number}{block}".encode()).digest())
        for number in range(GUESSES)
    ]
    lengths = range(1, len(proofs.steps) + 1)
    return max(sorted(proofs.share(guess[:length]) for guess in guesses)[-LUCKY] for length in lengths)

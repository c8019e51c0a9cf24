"""The random choices of a family, all from one seed."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Redraw(Exception):
    """These numbers make a poor question; the family starts again with the next ones."""


def require(condition: object) -> None:
    if not condition:
        raise Redraw


class Draw:
    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._settled: dict[str, int] = {}

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random.random() * len(options))]

    def settle(self, name: str, options: Sequence[T]) -> T:
        """A pick that survives redraws, so that an option which is often redrawn is no rarer than the others."""
        if name not in self._settled:
            self._settled[name] = self.pick(range(len(options)))
        return options[self._settled[name]]

    def several(self, options: Sequence[T], count: int) -> list[T]:
        """Picks that may repeat."""
        return [self.pick(options) for _ in range(count)]

    def distinct(self, options: Sequence[T], count: int) -> list[T]:
        return [options[index] for index in self._random.permutation(len(options))[:count].tolist()]

    def unsorted(self, values: Sequence[int]) -> list[int]:
        shuffled = self.distinct(values, len(values))
        require(sorted(shuffled) not in (shuffled, shuffled[::-1]))
        return shuffled

"""The random choices of a family, all from one seed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

from exercises.families.shared.stream import Stream

T = TypeVar("T")

LEVELS = {1: "Introductory", 2: "Standard", 3: "Challenging"}
USUAL_LEVEL = 2
OWN_WORKING = 4  # a further level, which only some derivations have
LEVEL_NAMES = LEVELS | {OWN_WORKING: "Own working"}
ARE_MEASURED = ContextVar("ARE_MEASURED", default=False)


class Option(NamedTuple):
    """Something that an instructor may fix, which the family otherwise chooses."""

    label: str
    values: Sequence[str]


def readings_option(fewest: int, most: int) -> Option:
    return Option("Number of readings", [str(count) for count in range(fewest, most + 1)])


class Redraw(Exception):
    """These numbers make a poor question; the family starts again with the next ones."""


def require(condition: object) -> None:
    if not condition:
        raise Redraw


def prefer(condition: object) -> None:
    """Required of made-up readings. Measured ones are taken as they come."""
    if not condition and not ARE_MEASURED.get():
        raise Redraw


@contextmanager
def measured_readings() -> Iterator[None]:
    """Numbers are written with more digits, and it falls to the caller to part answers that could be confused."""
    token = ARE_MEASURED.set(True)
    try:
        yield
    finally:
        ARE_MEASURED.reset(token)


class Draw:
    def __init__(self, seed: int, level: int, offered: Mapping[str, Option], chosen: Mapping[str, str]) -> None:
        self.level, self._offered, self._chosen = level, offered, chosen
        self._stream = Stream(seed)
        self._settled: dict[str, int] = {}

    def by_level(self, *values: T) -> T:
        """The last value serves for any higher level."""
        return values[min(self.level, len(values)) - 1]

    def option(self, name: str, among: Sequence[str] = ()) -> str:
        """The instructor's choice, or else a settled one of `among`, or of all the option's values."""
        return self._chosen.get(name) or self.settle(name, among or self._offered[name].values)

    def readings(self, *usual: int) -> int:
        """How many readings: the option `readings`, or else one of the usual numbers."""
        return int(self.option("readings", [str(count) for count in usual]))

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._stream.uniform() * len(options))]

    def settle(self, name: str, options: Sequence[T]) -> T:
        """A pick that survives redraws, so that an option which is often redrawn is no rarer than the others."""
        if name not in self._settled:
            self._settled[name] = self.pick(range(len(options)))
        return options[self._settled[name]]

    def unsettle(self) -> None:
        self._settled.clear()

    def several(self, options: Sequence[T], count: int) -> list[T]:
        """Picks that may repeat."""
        return [self.pick(options) for _ in range(count)]

    def distinct(self, options: Sequence[T], count: int) -> list[T]:
        return [options[index] for index in self._stream.permutation(len(options))[:count]]

    def shuffled(self, values: Sequence[T]) -> list[T]:
        return self.distinct(values, len(values))

    def normal(self, count: int) -> list[float]:
        return [self._stream.normal() for _ in range(count)]

    def unsorted(self, values: Sequence[int]) -> list[int]:
        shuffled = self.shuffled(values)
        require(sorted(shuffled) not in (shuffled, shuffled[::-1]))
        return shuffled

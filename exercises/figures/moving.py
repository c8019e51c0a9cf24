"""What makes a figure move: its controls, and the numbers and words that depend on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import SupportsFloat

Number = int | Fraction


@dataclass(frozen=True, eq=False)
class Control:
    """A slider, which shapes may also drag. A drag that comes close to `snap` settles on it."""

    label: str
    low: Number
    high: Number
    step: Number
    start: Number
    snap: Number | None = None

    @cached_property
    def stops(self) -> list[Fraction]:
        return evenly(self.low, self.high, self.step)

    @cached_property
    def value(self) -> "Moving":
        return moving(float, self)


@dataclass(frozen=True, eq=False)
class Table:
    """A value for each setting of some controls, with the last control changing fastest."""

    controls: Sequence[Control]
    values: Sequence[float | str]

    @classmethod
    def of(cls, function: Callable[..., float | str], controls: Sequence[Control]) -> "Table":
        return cls(controls, [function(*setting) for setting in product(*(each.stops for each in controls))])

    @property
    def at_start(self) -> float | str:
        place = 0
        for control in self.controls:
            place = place * len(control.stops) + control.stops.index(Fraction(control.start))
        return self.values[place]


@dataclass(frozen=True)
class Moving:
    """A constant plus multiples of tables. Whatever is linear in a table, such as a prediction, needs no new one."""

    constant: float
    terms: tuple[tuple[Table, float], ...] = ()

    @classmethod
    def of(cls, value: "Value") -> "Moving":
        return value if isinstance(value, Moving) else cls(float(value))

    def __add__(self, value: "Value") -> "Moving":
        other = Moving.of(value)
        return Moving(self.constant + other.constant, self.terms + other.terms)

    def __mul__(self, factor: SupportsFloat) -> "Moving":
        times = float(factor)
        return Moving(self.constant * times, tuple((table, weight * times) for table, weight in self.terms))

    @property
    def at_start(self) -> float:
        return self.constant + sum(weight * float(table.at_start) for table, weight in self.terms)


Value = Moving | SupportsFloat


def moving(function: Callable[..., SupportsFloat], *controls: Control) -> Moving:
    """Tabulates a function of some controls, to four figures, which is finer than a screen."""
    return Moving(0, ((Table.of(lambda *setting: float(f"{float(function(*setting)):.4g}"), controls), 1),))


def evenly(low: Number, high: Number, step: Number = 1) -> list[Fraction]:
    return [low + k * Fraction(step) for k in range((high - low) // step + 1)]

"""An axis with round ticks, and where a value falls on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from exercises.figures.moving import Moving, Value

MOST_STEPS, GAP = 8, 9


@dataclass(frozen=True)
class Axis:
    ticks: Sequence[float]
    start: float
    end: float
    names: Sequence[str] | None = None  # in place of the ticks' numbers. An empty one hides its tick

    @classmethod
    def spanning(cls, values: Sequence[float], start: float, end: float) -> "Axis":
        """The axis between two places on the canvas that covers every value."""
        low, high = min(values, default=0), max(values, default=0)
        if math.isclose(low, high):
            margin = max(abs(low) / 10, 1)
            low, high = low - margin, high + margin
        whole = all(value % 1 == 0 for value in values)
        least = max((high - low) / MOST_STEPS, 1 if whole else 0)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        return cls(tuple(k * step for k in range(math.floor(low / step), math.ceil(high / step) + 1)), start, end)

    @classmethod
    def between(cls, ends: Sequence[float], start: float, end: float) -> "Axis":
        """The axis that has just those ends, whether or not they are round."""
        low, high = ends
        places = 12 - math.floor(math.log10(high - low))
        names = {
            tick: _name(tick)
            for each in cls.spanning(ends, start, end).ticks
            if low <= (tick := round(each, places)) <= high
        }
        ticks = tuple(sorted({low, *names, high}))
        return cls(ticks, start, end, tuple(names.get(tick, "") for tick in ticks))

    @property
    def scale(self) -> str:
        """Its two ends, as values and then as places, for a script that moves something along it."""
        return f"{self.ticks[0]:.12g} {self.ticks[-1]:.12g} {self.start:g} {self.end:g}"

    def place(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)

    def follow(self, value: Value) -> float | Moving:
        """The place of a value that may move."""
        if not isinstance(value, Moving):
            return self.place(float(value))
        return (value + -self.ticks[0]) * ((self.end - self.start) / (self.ticks[-1] - self.ticks[0])) + self.start

    @property
    def named(self) -> list[tuple[float, str]]:
        """The place and the name of each tick that has one."""
        names = map(_name, self.ticks) if self.names is None else self.names
        return [(self.place(tick), name) for tick, name in zip(self.ticks, names, strict=True) if name]

    def labels(self, digit_width: float, room: float) -> list[tuple[float, str]]:
        """As many of the ticks' names as keep apart and inside `room`, each with the place of its middle."""
        spans = []
        for x, label in self.named:
            half = digit_width * len(label) / 2
            spans.append((min(max(x, half), room - half), half, label))
        first = round(self.ticks[0] / (self.ticks[1] - self.ticks[0]))  # so that 0 is among those kept
        choices = (spans[-first % stride :: stride] for stride in range(1, len(spans)))
        apart = (each for each in choices if all(b[0] - a[0] >= a[1] + b[1] + GAP for a, b in pairwise(each)))
        return [(x, label) for x, _, label in next(apart, spans[:1])]


def _name(tick: float) -> str:
    return f"{tick:.10g}".replace("-", "−")

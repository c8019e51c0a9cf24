"""An axis with round ticks, and where a value falls on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

MOST_STEPS, GAP = 8, 9


@dataclass(frozen=True)
class Axis:
    ticks: list[float]
    start: float
    end: float

    @classmethod
    def spanning(cls, values: Sequence[float], start: float, end: float) -> "Axis":
        """The axis between two places in the drawing that covers every value."""
        low, high = min(values, default=0), max(values, default=0)
        if math.isclose(low, high):
            margin = max(abs(low) / 10, 1)
            low, high = low - margin, high + margin
        whole = all(value % 1 == 0 for value in values)
        least = max((high - low) / MOST_STEPS, 1 if whole else 0)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        return cls([k * step for k in range(math.floor(low / step), math.ceil(high / step) + 1)], start, end)

    @property
    def scale(self) -> str:
        """Its two ends, as values and then as places, for a script that moves something along it."""
        return f"{self.ticks[0]:g} {self.ticks[-1]:g} {self.start:g} {self.end:g}"

    def place(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)

    def labels(self, digit_width: float, room: float) -> list[tuple[float, str]]:
        """Each with the place of its middle: at every tick, or as many as keep apart and inside the drawing."""
        spans = []
        for tick in self.ticks:
            half = digit_width * len(label := tick_label(tick)) / 2
            spans.append((min(max(self.place(tick), half), room - half), half, label))
        first = round(self.ticks[0] / (self.ticks[1] - self.ticks[0]))  # so that 0 is among those kept
        choices = (spans[-first % stride :: stride] for stride in range(1, len(spans)))
        apart = (each for each in choices if all(b[0] - a[0] >= a[1] + b[1] + GAP for a, b in pairwise(each)))
        return [(x, label) for x, _, label in next(apart, spans[:1])]


def tick_label(value: float) -> str:
    return f"{value:.10g}".replace("-", "−")

"""Scores summed up. Each is a share of full marks, from 0 to 1."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

BINS = 10
FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class Distribution:
    students: int
    mean: float | None
    quartiles: list[float]  # none without scores
    bins: list[int]  # a tenth each; the last includes full marks

    @property
    def median(self) -> float | None:
        return self.quartiles[1] if self.quartiles else None


def distribution(shares: Sequence[Fraction]) -> Distribution:
    """The mean, quartiles and histogram of shares. They are exact, so that 70% is never in the bin below."""
    counts = Counter(min(int(share * BINS), BINS - 1) for share in shares)
    values = list(map(float, shares))
    quartiles = statistics.quantiles(values, method="inclusive") if len(values) > 1 else values * 3
    return Distribution(len(values), mean(values), quartiles, [counts[place] for place in range(BINS)])


def mean(values: Sequence[float]) -> float | None:
    return statistics.fmean(values) if values else None


def correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Pearson's correlation, or None if the pairs are too few, or either side varies only by rounding."""
    if len(pairs) < FEWEST_TO_CORRELATE:
        return None
    first, second = zip(*pairs, strict=True)
    if any(max(side) - min(side) < 1e-9 for side in (first, second)):
        return None
    return statistics.correlation(first, second)

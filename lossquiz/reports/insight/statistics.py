"""Scores summed up. Each is a share of full marks, from 0 to 1."""

from dataclasses import dataclass

import numpy as np

from lossquiz.reports.insight.tables import Array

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


def distribution(shares: Array) -> Distribution:
    """The mean, quartiles and histogram of those shares that are not NaN."""
    shares = shares[~np.isnan(shares)]
    counts = np.bincount(np.minimum(tidied(shares * BINS).astype(int), BINS - 1), minlength=BINS)
    quartiles = np.quantile(shares, [0.25, 0.5, 0.75]).tolist() if len(shares) else []
    return Distribution(len(shares), mean(shares), quartiles, counts.tolist())


def tidied(values: Array) -> Array:
    """Without the error of adding floats, by which exactly 70% could fall into the bin below."""
    return values.round(9)


def mean(values: Array) -> float | None:
    return float(values.mean()) if len(values) else None


def correlation(first: Array, second: Array) -> float | None:
    """Pearson's correlation, or None if the pairs are too few, or either side varies only by rounding."""
    if len(first) < FEWEST_TO_CORRELATE or min(np.ptp(first), np.ptp(second)) < 1e-9:
        return None
    return float(np.corrcoef(first, second)[0, 1])

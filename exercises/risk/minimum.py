from dataclasses import dataclass
from fractions import Fraction

Parameters = tuple[Fraction, ...]


class NoMinimumError(ValueError):
    """The problem is well formed, but it has no best parameters that can be listed."""


@dataclass(frozen=True)
class Minimum:
    """Every minimiser, ascending. If `flat`, they are the corners of a region that is best throughout."""

    best: tuple[Parameters, ...]
    flat: bool
    risk: Fraction

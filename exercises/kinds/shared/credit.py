"""Part credit that does not pay for guessing."""

from fractions import Fraction
from math import floor

MOST = 90  # so that a wrong answer is always seen to earn less than a right one


def beyond_chance(share: Fraction | float, chance: Fraction | float = 0) -> int:
    """The percent that a wrong answer earns if a `share` of it is right, where a guess gets the share `chance`."""
    if share <= chance:
        return 0
    return min(floor(100 * (share - chance) / (1 - chance)), MOST)

"""Slips in a number, a set, or a row of numbers such as a list or a polynomial's coefficients."""

from collections.abc import Sequence
from math import dist, hypot, inf, isclose, isinf

from sympy import Expr

from exercises.checker.budget import Budget
from exercises.checker.compare.numbers import INFINITE
from exercises.checker.evaluation import value_within
from exercises.checker.read.sets import Span

# As shares of the larger number. One miscopied reading moves a large total by less than it does a small result.
_FAIRLY_NEAR, _NEAR, _NEAR_IF_LARGE, _LARGE = 1 / 2, 1 / 3, 1 / 4, 40
_ROUNDING = 0.00501
_WRONG_FACTORS = 2, 10, 100
_EASILY_GUESSED = range(-10, 11)


def is_slip(mine: float, right: float) -> bool:
    """A near miss, the opposite sign, one too many or too few, a lost 2, a moved decimal point or a wrong digit."""
    if is_near(mine, right, _NEAR if abs(right) < _LARGE else _NEAR_IF_LARGE):
        return True
    if any(abs(mine - each) <= _ROUNDING for each in (-right, right - 1, right + 1)):
        return True
    if mine in _EASILY_GUESSED:
        return False
    scaled = (right * factor**power for factor in _WRONG_FACTORS for power in (1, -1))
    return any(is_near(mine, each, 1 / 100) for each in scaled) or _is_miscopied(f"{mine:.2f}", f"{right:.2f}")


def is_near(mine: float, right: float, share: float = _NEAR) -> bool:
    return isclose(mine, right, rel_tol=share + 1e-9, abs_tol=1e-9)


def are_slips(mine: Sequence[float], right: Sequence[float]) -> bool:
    """One number that is far off among several right ones, or slips beside a right one, or all rounded."""
    pairs = [pair for pair in zip(mine, right, strict=True) if any(pair)]
    wrong = [pair for pair in pairs if not is_near(*pair, 1e-6)]
    if len(wrong) == 1 and len(pairs) > 2:
        return True
    if len(wrong) < len(pairs) or len(pairs) == 1:
        return all(is_slip(*pair) or is_near(*pair, _FAIRLY_NEAR) for pair in wrong)
    return all(_is_rounding(*pair) for pair in wrong)


def is_slip_in_list(mine: Sequence[float], right: Sequence[float]) -> bool:
    if len(mine) != len(right):
        return False
    is_near_as_a_whole = dist(mine, right) <= _NEAR * max(hypot(*mine), hypot(*right))
    return is_near_as_a_whole or all(map(is_slip, mine, right)) or are_slips(mine, right)


def is_slip_in_set(mine: Sequence[Span], right: Sequence[Span]) -> bool:
    """Each member or end belongs to the right set, or is a slip for one of its ends."""
    stretches = [(float_of(span.low), float_of(span.high)) for span in right]
    ends = [end for stretch in stretches for end in stretch if not isinf(end)]
    return bool(mine) and all(
        any(low <= value <= high for low, high in stretches) or any(is_slip(value, end) for end in ends)
        for span in mine
        for value in (float_of(span.low), float_of(span.high))
    )


def float_of(number: Expr) -> float:
    if number in INFINITE:
        return INFINITE[number] * inf
    value = value_within(Budget(), number, {})
    if value is None:
        raise ValueError("This has no value.")
    return float(value)


def _is_rounding(mine: float, right: float) -> bool:
    """Up or down, to any number of places."""
    places = len(f"{mine:.6f}".rstrip("0").partition(".")[2])
    return abs(mine - right) < 10**-places and is_near(mine, right)


def _is_miscopied(mine: str, right: str) -> bool:
    """Two neighbouring digits have changed places, or one is wrong among three or more."""
    mine, right = (text.rstrip("0").rstrip(".") for text in (mine, right))
    if len(mine) != len(right):
        return False
    wrong = [place for place in range(len(mine)) if mine[place] != right[place]]
    if len(wrong) == 2:
        return wrong[1] == wrong[0] + 1 and sorted(mine) == sorted(right)
    return len(wrong) == 1 and sum(digit in "123456789" for digit in right) > 2

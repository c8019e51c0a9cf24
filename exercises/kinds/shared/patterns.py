"""What a wrong number has in common with other students', though each was given different numbers."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from exercises.checker.evaluation import evaluate

_PLAIN = re.compile(r"-?\d{1,15}(\.\d{1,15}|/[1-9]\d{0,14})?")
_FRACTION = re.compile(r"(-?)\\frac\{(\d+)\}\{(\d+)\}")
_SAME = 0.005  # a share of the value, which allows for an answer rounded to three figures
_CLOSE = 0.05


def number_pattern(read_as: str, right: str, readings: int) -> str | None:
    """How a wrong number stands to the key, in Markdown. None if in no known way, or if either is not one number."""
    given, key = _value(read_as), _value(right)
    if given is None or key is None:
        return None
    if given == 0:
        return "gave 0"
    for name, value in _slips(key, readings):
        # A whole number was not rounded to a whole key's slip, so it must be that slip exactly.
        if abs(given - value) <= (0 if given % 1 == value % 1 == 0 else _SAME * abs(value)):
            return f"gave {name}"
    if abs(abs(given - key) - 1) < 1e-9:
        return f"gave 1 {'more' if given > key else 'less'} than the key"
    return "came within 5% of the key" if abs(given - key) <= _CLOSE * abs(key) else None


def _slips(key: float, readings: int) -> Iterator[tuple[str, float]]:
    """The likelier first. One that leaves the key about where it is explains nothing."""
    slips = {"the key with its sign changed": -key, "twice the key": 2 * key, "half the key": key / 2}
    if readings > 1:
        slips |= {"the key times $n$": key * readings, "the key divided by $n$": key / readings}
    if key:
        slips |= {"the reciprocal of the key": 1 / key, "the square of the key": key * key}
    if key > 0:
        slips["the square root of the key"] = key**0.5
    slips |= {f"the key times {factor:g}": key * factor for factor in (10, 100, 0.1, 0.01)}
    return ((name, value) for name, value in slips.items() if abs(value - key) > _CLOSE * abs(key))


@lru_cache(maxsize=4096)
def _value(number: str) -> float | None:
    """Nearly all are plain, and those are a hundred times quicker to read without the checker."""
    plain = f"{found[1]}{found[2]}/{found[3]}" if (found := _FRACTION.fullmatch(number)) else number
    try:
        value = Fraction(plain) if _PLAIN.fullmatch(plain) else evaluate(number, {})
        return None if value is None else float(value)
    except (ValueError, OverflowError):
        return None

"""Closing in on a root or a dip of a function. mpmath's solvers would need its global precision."""

from collections.abc import Callable
from typing import Any

from gmpy2 import mpq

from exercises.maths.arithmetic import ZERO, Exact, bits_of, magnitude_of
from exercises.maths.numbers import fraction

ROOT_BITS = 400
_DIP_STEPS = 70
_TOUCHING = mpq(1, 2**30)
_SMALLEST = mpq(1, 2**2000)

Real = Any  # gmpy2's mpfr or mpmath's mpf
Function = Callable[[Exact], Exact | None]  # None where it has no value


def rising_root(
    value_and_slope: Callable[[Real], tuple[Real, Real]], low: Real, high: Real, start: Real, tolerance: Real
) -> Real:
    """The root of a rising function, by Newton's method in a bracket that is halved when steps stop shrinking.

    Only the width of the bracket ends the search: a short step proves nothing where the slope is huge.
    """
    point = min(max(start, low), high)
    last = before_last = 2 * (high - low)
    while high - low > 2 * tolerance:
        value, slope = value_and_slope(point)
        if value == 0:
            return point
        low, high = (point, high) if value < 0 else (low, point)
        step = max(abs(value / slope), tolerance) if slope > 0 else high - low
        if step >= high - low or 2 * step > before_last:
            step = (high - low) / 2
        point += step if value < 0 else -step
        before_last, last = last, step
    return (low + high) / 2


def narrow_root(function: Function, low: Exact, high: Exact) -> Exact:
    """Where `function` changes sign between `low` and `high`: by the Illinois method, and by halving if that stalls."""
    at_low, at_high = function(low), function(high)
    kept, checkpoint = 0, high - low
    for step in range(1, 3 * ROOT_BITS):
        finest = max(abs(low), abs(high)) / 2**ROOT_BITS
        if at_low is None or at_high is None or high - low <= max(4 * finest, _SMALLEST):
            break
        if low < 0 < high:
            guess = ZERO
        elif low * high > 0 and abs(magnitude_of(low) - magnitude_of(high)) > 3:
            guess = mpq(2) ** ((magnitude_of(low) + magnitude_of(high)) // 2) * (1 if low > 0 else -1)
            finest = abs(guess)  # that of the larger end could round it to 0
        elif step % 4 == 0 and high - low > checkpoint / 4:
            guess = (low + high) / 2
        else:
            guess = min(max(low + (high - low) * at_low / (at_low - at_high), low + 2 * finest), high - 2 * finest)
        if step % 4 == 0:
            checkpoint = high - low
        guess = rounded(guess, finest)
        value = function(guess)
        if not value:
            return simplified(guess)
        if (value > 0) == (at_low > 0):
            low, at_low, at_high, kept = guess, value, at_high / 2 if kept == 1 else at_high, 1
        else:
            high, at_high, at_low, kept = guess, value, at_low / 2 if kept == -1 else at_low, -1
    return simplified((low + high) / 2)


def narrow_dip(function: Function, low: Exact, middle: Exact, high: Exact) -> Exact:
    """Where `function` is least, given that it is lower at `middle` than at the ends. Stops if it reaches zero."""
    least = first = function(middle)
    for _ in range(_DIP_STEPS):
        if least is None or least <= 0:
            return middle
        far = low if middle - low > high - middle else high
        guess = middle + (far - middle) * mpq(3, 8)
        value = function(guess)
        if value is not None and value < least:
            low, high = (low, middle) if guess < middle else (middle, high)
            middle, least = guess, value
        else:
            low, high = (guess, high) if guess < middle else (low, guess)
    simple = _simplest(middle, 2**16)
    if low <= simple <= high:
        return simple
    return _turn(function, low, high) if first and least and 0 < least < first * _TOUCHING else middle


def _turn(function: Function, low: Exact, high: Exact) -> Exact:
    """Where the slope is zero, finely enough for a function that only touches zero to come out as zero."""
    step = mpq(2) ** (magnitude_of(max(abs(low), abs(high))) - ROOT_BITS // 4)

    def rise(place: Exact) -> Exact | None:
        before, after = function(place - step), function(place + step)
        return None if before is None or after is None else after - before

    return narrow_root(rise, low, high) if (rise(low) or 0) < 0 < (rise(high) or 0) else low


def rounded(number: Exact, step: Exact) -> Exact:
    """Rounds to a multiple of a power of two no larger than `step`, which keeps later arithmetic short."""
    unit = mpq(2) ** (magnitude_of(step) - 1)
    return round(number / unit) * unit


def _simplest(number: Exact, largest_denominator: int) -> Exact:
    return mpq(fraction(number).limit_denominator(largest_denominator))


def is_narrowed(number: Exact) -> bool:
    """Whether it is as long as a root that was narrowed, and so may stand for an irrational number."""
    return ROOT_BITS // 2 < bits_of(number) < 10 * ROOT_BITS


def simplified(root: Exact) -> Exact:
    """A simple fraction that a narrowed root cannot be told from, or else the root."""
    simple = _simplest(root, 2**64)
    return simple if abs(simple - root) <= abs(root) / 2 ** (ROOT_BITS - 8) else root

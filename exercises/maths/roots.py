"""The root of a rising function, in any kind of high-precision float."""

from collections.abc import Callable
from typing import Any

Real = Any  # gmpy2's mpfr or mpmath's mpf


def rising_root(
    value_and_slope: Callable[[Real], tuple[Real, Real]], low: Real, high: Real, start: Real, tolerance: Real
) -> Real:
    """Newton's method inside a bracket, which is halved whenever the steps stop shrinking.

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

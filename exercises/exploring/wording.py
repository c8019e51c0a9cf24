"""A minimum in words."""

from collections.abc import Sequence
from fractions import Fraction

from exercises.maths.numbers import Rounded, short_decimal
from exercises.solver import Minimum, Problem, describe_number

_MOST_DIGITS = 12


def brief(value: Fraction, digits: int) -> str:
    """Writes a number to so many figures, or to more if that saves a power of ten."""
    return short_decimal(value, min(max(digits, len(str(int(abs(value)))) + 1), _MOST_DIGITS))


def equals(value: Fraction, digits: int = 6) -> str:
    """A value with its sign of equality, as in `= 1.4` or `≈ 2.07`."""
    shown = brief(value, digits)
    return f"{'=' if Fraction(shown) == value and not isinstance(value, Rounded) else '≈'} {shown}"


def describe_fit(problem: Problem, parameters: Sequence[Fraction]) -> str:
    pairs = zip(problem.parameter_names, parameters, strict=True)
    return ", ".join(f"{name} = {describe_number(value)}" for name, value in pairs)


def describe_best(problem: Problem, minimum: Minimum, most_listed: int) -> tuple[str, list[str]]:
    """What is best, and the first of the fits that it refers to, if it refers to several."""
    if minimum.flat and problem.model != "line":
        low, high = (describe_number(value) for (value,) in minimum.best)
        return f"every {problem.parameter_names[0]} from {low} to {high}", []
    if len(minimum.best) == 1:
        return describe_fit(problem, minimum.best[0]), []
    count = f"{len(minimum.best):,}"
    summary = f"every line in the region with these {count} corners" if minimum.flat else f"each of these {count}"
    return summary, [describe_fit(problem, best) for best in minimum.best[:most_listed]]

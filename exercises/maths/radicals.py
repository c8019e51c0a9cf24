"""Exact facts about fractional powers of fractions."""

from collections import defaultdict
from collections.abc import Iterable

from gmpy2 import iroot, mpq


def exact_root(base: mpq, degree: int) -> mpq | None:
    """The root of a base that is not negative, or None if that is irrational."""
    (above, top_exact), (below, bottom_exact) = iroot(base.numerator, degree), iroot(base.denominator, degree)
    return mpq(above, below) if top_exact and bottom_exact else None


def rational_power(base: mpq, power: mpq) -> mpq | None:
    """`base ** power` for a base that is not negative, or None if that is irrational."""
    if power.denominator == 1:
        return base**power.numerator
    if base in (0, 1):
        return base
    if max(base.numerator, base.denominator).bit_length() <= power.denominator:
        return None
    root = exact_root(base, power.denominator)
    return None if root is None else root**power.numerator


def powers_cancel(terms: Iterable[tuple[mpq, mpq]], power: mpq) -> bool:
    """Whether Σ factor · base^power is exactly zero, for terms (factor, base).

    Real radicals are linearly independent unless their ratio is rational, so each such class must cancel by itself.
    """
    merged: dict[mpq, mpq] = defaultdict(mpq)
    for factor, base in terms:
        merged[base] += factor
    left = {base: factor for base, factor in merged.items() if base and factor}
    while left:
        first = next(iter(left))
        ratios = {base: rational_power(base / first, power) for base in left}
        if sum(left.pop(base) * ratio for base, ratio in ratios.items() if ratio is not None):
            return False
    return True

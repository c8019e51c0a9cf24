"""The named losses, as functions of the residual e = y - prediction."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import gmpy2
from gmpy2 import mpfr, mpq

from exercises.maths.numbers import Number, Rounded, fraction
from exercises.maths.radicals import rational_power
from exercises.maths.statistics import dot

LARGEST_P = 10_000
_LONGEST_EXACT_POWER = 12_000  # bits
_ROUNDED_BITS = 128


class Loss(ABC):
    @abstractmethod
    def __call__(self, e: Fraction) -> Fraction: ...

    def risk(self, residuals: Sequence[Fraction], weights: Sequence[Number]) -> Fraction:
        return dot(weights, map(self, residuals)) / len(residuals)


class Squared(Loss):
    def __call__(self, e: Fraction) -> Fraction:
        return e * e


class Absolute(Loss):
    def __call__(self, e: Fraction) -> Fraction:
        return abs(e)


class ZeroOne(Loss):
    def __call__(self, e: Fraction) -> Fraction:
        return Fraction(e != 0)


class LargestMiss(Loss):
    def __call__(self, e: Fraction) -> Fraction:
        return abs(e)

    def risk(self, residuals: Sequence[Fraction], weights: Sequence[Number]) -> Fraction:
        return max(map(self, residuals))


@dataclass(frozen=True)
class Pinball(Loss):
    tau: Fraction

    def __post_init__(self) -> None:
        if not 0 <= self.tau <= 1:
            raise ValueError("tau must be between 0 and 1.")

    def __call__(self, e: Fraction) -> Fraction:
        return e * (self.tau if e > 0 else self.tau - 1)


@dataclass(frozen=True)
class Huber(Loss):
    delta: Fraction

    def __post_init__(self) -> None:
        if self.delta <= 0:
            raise ValueError("delta must be positive.")

    def __call__(self, e: Fraction) -> Fraction:
        inside = min(abs(e), self.delta)
        return inside * (abs(e) - inside / 2)


@dataclass(frozen=True)
class Power(Loss):
    p: Fraction

    def __post_init__(self) -> None:
        if not 0 < self.p <= LARGEST_P:
            raise ValueError(f"p must be positive, and at most {LARGEST_P:,}.")

    def __call__(self, e: Fraction) -> Fraction:
        return self.risk([e], [1])

    def risk(self, residuals: Sequence[Fraction], weights: Sequence[Number]) -> Fraction:
        p = mpq(self.p)
        terms = [(mpq(weight), abs(mpq(e))) for weight, e in zip(weights, residuals, strict=True) if weight]
        if all(self._has_exact_power(miss, p) for _, miss in terms):
            return fraction(sum((weight * rational_power(miss, p) for weight, miss in terms), mpq()) / len(residuals))
        with gmpy2.context(precision=_ROUNDED_BITS):
            p = mpfr(p)
            return Rounded(fraction(sum(weight * mpfr(miss) ** p for weight, miss in terms) / len(residuals)))

    @staticmethod
    def _has_exact_power(miss: mpq, p: mpq) -> bool:
        bits = max(miss.numerator, miss.denominator).bit_length() - 1
        return bits * p <= _LONGEST_EXACT_POWER and rational_power(miss, p) is not None


PLAIN = {"squared": Squared(), "absolute": Absolute(), "zero-one": ZeroOne(), "max": LargestMiss()}
SETTINGS = {"lp": "p", "pinball": "tau", "huber": "delta"}
NAMES = (*PLAIN, *SETTINGS)


def named_loss(name: str, **settings: Number | None) -> Loss | None:
    """The loss of that name, or None if the text is no name and so must be a formula."""
    if name not in SETTINGS:
        return PLAIN.get(name)
    if (setting := settings[SETTINGS[name]]) is None:
        raise ValueError(f"The {name} loss needs {SETTINGS[name]}.")
    value = Fraction(setting)
    if name == "lp":
        return Absolute() if value == 1 else Squared() if value == 2 else Power(value)
    return Pinball(value) if name == "pinball" else Huber(value)

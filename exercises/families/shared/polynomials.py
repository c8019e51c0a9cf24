"""Polynomials in one letter, with exact coefficients."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from exercises.families.shared.writing import Number, terms


@dataclass(frozen=True)
class Polynomial:
    coefficients: tuple[Number, ...]  # from the highest power down to the constant

    @classmethod
    def of(cls, *coefficients: Number) -> Self:
        return cls(coefficients)

    def __call__(self, at: Number) -> Fraction:
        value = Fraction(0)
        for coefficient in self.coefficients:
            value = value * at + coefficient
        return value

    def __mul__(self, factor: Number) -> "Polynomial":
        return Polynomial(tuple(coefficient * factor for coefficient in self.coefficients))

    @property
    def derivative(self) -> "Polynomial":
        return Polynomial(tuple(coefficient * power for coefficient, power in self._powers if power))

    def written(self, letter: str = "w") -> str:
        """In LaTeX, which the checker reads as well."""
        return terms(*((each, {0: "", 1: letter}.get(power, f"{letter}^{power}")) for each, power in self._powers))

    @property
    def _powers(self) -> list[tuple[Number, int]]:
        return list(zip(self.coefficients, reversed(range(len(self.coefficients))), strict=True))


def less(letter: str, amount: Number) -> str:
    """`w - 3` or `w + 3`, for the inside of a bracket."""
    return terms((1, letter), (-amount, ""))


def nonzero(largest: int) -> list[int]:
    return [each for each in range(-largest, largest + 1) if each]

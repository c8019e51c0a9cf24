"""Scales g on which a reading and a prediction can be compared. (g(y) - g(h))² is least at g⁻¹ of the mean of g(y)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import log, prod
from typing import NamedTuple

from exercises.families.shared.writing import Irrational, Real, root
from exercises.risk import dot


class Scale(NamedTuple):
    """The formulas are LaTeX that the checker reads too, with `@` for the argument."""

    name: str
    function: str
    inverse: str
    derivative: str  # at h
    total: Callable[[Sequence[int], Fraction], Real]  # a multiple of Σ g(y_i)
    undone: Callable[[Sequence[int], Fraction], Real]  # g⁻¹ of that multiple

    def of(self, argument: str) -> str:
        return self.function.replace("@", argument)

    def back(self, argument: str) -> str:
        return self.inverse.replace("@", argument)

    @property
    def squared_gap(self) -> str:
        return rf"\left({self.of('y')} - {self.of('h')}\right)^2"

    @property
    def not_undone(self) -> str:
        return f"That is the best value of ${self.of('h')}$. One more step gives $h$ itself."


def _total(y: Sequence[int], share: Fraction) -> Fraction:
    return share * sum(y)


def _squares(y: Sequence[int], share: Fraction) -> Fraction:
    return share * dot(y, y)


def _reciprocals(y: Sequence[int], share: Fraction) -> Fraction:
    return share * sum(Fraction(1, value) for value in y)


def _logarithms(y: Sequence[int], share: Fraction) -> Real:
    return Irrational(f"({share}) ln({prod(y)})", share * log(prod(y)))


def _power_of_product(y: Sequence[int], share: Fraction) -> Real:
    near = prod(y) ** float(share)
    is_whole = round(near) ** share.denominator == prod(y) ** share.numerator
    return round(near) if is_whole else Irrational(f"{prod(y)}^({share})", near)


PLAIN = Scale("mean", "@", "@", "1", _total, _total)
SCALES = {
    "logarithms": Scale(
        "geometric mean", r"\ln @", r"\exp\left(@\right)", r"\frac{1}{h}", _logarithms, _power_of_product
    ),
    "reciprocals": Scale(
        "harmonic mean",
        r"\frac{1}{@}",
        r"\left(@\right)^{-1}",
        r"-\frac{1}{h^2}",
        _reciprocals,
        lambda y, share: 1 / _reciprocals(y, share),
    ),
    "squares": Scale("root mean square", "@^2", r"\sqrt{@}", "2h", _squares, lambda y, share: root(_squares(y, share))),
}

"""Scales g on which a reading and a prediction can be compared. (g(y) - g(h))² is least at g⁻¹ of the mean of g(y)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import log, prod
from typing import NamedTuple

from exercises.families.shared.writing import Irrational, Real, root
from exercises.solver import dot


class Scale(NamedTuple):
    """The formulas are LaTeX that the checker reads too, with `@` for the argument."""

    name: str
    function: str
    square: str  # of the function, at h
    inverse: str
    derivative: str  # at h
    total: Callable[[Sequence[int], Fraction], Real]  # a multiple of Σ g(y_i)
    undone: Callable[[Sequence[int], Fraction], Real]  # g⁻¹ of that multiple
    powers: Sequence[int] = ()  # of h, by which the chain rule or clearing fractions multiplies R'(h) = 0

    def of(self, argument: str) -> str:
        return self.function.replace("@", argument)

    def solving(self, part: str, power: int) -> str:
        """For a rule: the h that solves an earlier equation which is linear in g(h), once divided by h^power."""
        at_1, at_2 = f"<{part} at h=1>", f"({Fraction(2) ** -power}) <{part} at h=2>"
        return self.back(f"(({self.of('2')}) {at_1} - ({self.of('1')}) {at_2})/({at_1} - {at_2})")

    def back(self, argument: str) -> str:
        return self.inverse.replace("@", argument)

    @property
    def squared_gap(self) -> str:
        return rf"\left({self.of('y')} - {self.of('h')}\right)^2"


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


PLAIN = Scale("mean", "@", "h^2", "@", "1", _total, _total)
SCALES = {
    "logarithms": Scale(
        name="geometric mean",
        function=r"\ln @",
        square=r"(\ln h)^2",
        inverse=r"\exp\left(@\right)",
        derivative=r"\frac{1}{h}",
        total=_logarithms,
        undone=_power_of_product,
        powers=[-1],
    ),
    "reciprocals": Scale(
        name="harmonic mean",
        function=r"\frac{1}{@}",
        square=r"\frac{1}{h^2}",
        inverse=r"\left(@\right)^{-1}",
        derivative=r"-\frac{1}{h^2}",
        total=_reciprocals,
        undone=lambda y, share: 1 / _reciprocals(y, share),
        powers=[-2, 1],
    ),
    "squares": Scale(
        name="root mean square",
        function="@^2",
        square="h^4",
        inverse=r"\sqrt{@}",
        derivative="2h",
        total=_squares,
        undone=lambda y, share: root(_squares(y, share)),
        powers=[1],
    ),
}

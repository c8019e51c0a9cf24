"""Watched slots as polynomials in SymPy's rings, and their real roots."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Any, TypeAlias

from gmpy2 import gcd, lcm, mpq
from sympy import QQ
from sympy.polys.rings import PolyRing

from exercises.checker.budget import Budget
from exercises.checker.compare.program import Program
from exercises.maths.arithmetic import ZERO, Exact, Gap, Value, bits_of, is_undefined, rational_near, sign_of
from exercises.maths.functions import Kink
from exercises.maths.roots import narrow_root

HIGHEST_DEGREE = 16
MOST_TERMS = 60
MOST_BITS = 6000  # the degree times the length of a coefficient

Polynomial: TypeAlias = Any  # sympy.polys.rings.PolyElement
_CHOICES = (Kink.CORNER, Kink.JUMP, "holds", "ranked")  # steps that differ from piece to piece
_Ratio = tuple[Polynomial, Polynomial]


class NotPolynomial(Exception):
    """Not a ratio of polynomials, or too large a one."""


@lru_cache
def ring_of(variables: int) -> PolyRing:
    return PolyRing([f"x{place}" for place in range(variables)], QQ)


def degree_of(polynomial: Polynomial) -> int:
    return int(max(map(sum, polynomial), default=0))


class Branch:
    """Slots as ratios of polynomials, on the piece where one run lies: each inner kink falls as it did there.

    The variables at the places `free` become a ring's generators, and the rest keep their values.
    """

    def __init__(self, program: Program, free: Sequence[int], values: list[Value]) -> None:
        self._program, self._values = program, values
        self._ring = ring_of(len(free))
        self._generators = dict(zip(free, self._ring.gens, strict=True))
        self._free = sum(1 << place for place in free)
        self._ratios: dict[int, _Ratio | None] = {}
        self.has_chosen = False  # whether another piece could give other polynomials

    def polynomials(self, slot: int, level: Exact = ZERO) -> set[Polynomial]:
        """The polynomials at whose zeros alone the slot can pass the level on this piece."""
        above, below = self._of(slot)
        return {part.monic() for part in (above - below * level if level else above, below) if not part.is_ground}

    def line(self, slot: int) -> tuple[Exact, Exact]:
        """The value at 0 and the slope of a slot that is linear in the one generator."""
        above, below = self._of(slot)
        if degree_of(above) != 1 or not below.is_ground:
            raise NotPolynomial
        return above.const() / below.LC, above.LC / below.LC

    def substitute(self, powers: Mapping[int, tuple[Exact, int]]) -> None:
        """Takes each of these slots for a factor times a power of the one generator."""
        (generator,) = self._ring.gens
        for slot, (factor, power) in powers.items():
            self._ratios[slot] = generator ** max(power, 0) * factor, generator ** max(-power, 0)

    def _of(self, slot: int) -> _Ratio:
        if slot not in self._ratios:
            self._ratios[slot] = None  # stays so if it fails, which is then not tried again
            self._ratios[slot] = self._built(slot)
        if (ratio := self._ratios[slot]) is None:
            raise NotPolynomial
        return ratio

    def _built(self, slot: int) -> _Ratio:
        ring, values = self._ring, self._values
        operation, inputs, detail = self._program.steps[slot]
        if not self._program.depends_on[slot] & self._free:
            return self._constant(values[slot])
        kind = detail.kink if operation == "function" else operation
        self.has_chosen |= kind in _CHOICES
        match kind:
            case "variable":
                return self._generators[detail], ring.one
            case "add" | "multiply":
                return reduce(self._added if operation == "add" else self._multiplied, map(self._of, inputs))
            case Kink.CORNER:
                (above, below), inside = self._of(inputs[0]), values[inputs[0]]
                return -above if type(inside) is not Gap and sign_of(inside) < 0 else above, below
            case Kink.JUMP | "holds":
                return self._constant(values[slot])
            case "ranked":
                return self._of(next((one for one in inputs if values[one] is values[slot]), inputs[0]))
            case "power" if (exponent := self._program.known(inputs[1])) and exponent.denominator == 1:
                if abs(exponent) <= HIGHEST_DEGREE:
                    base = self._of(inputs[0])
                    return reduce(self._multiplied, [base if exponent > 0 else base[::-1]] * abs(int(exponent)))
        raise NotPolynomial

    def _constant(self, value: Value) -> _Ratio:
        if is_undefined(value):
            return self._ring.zero, self._ring.zero
        near = None if type(value) is Gap else rational_near(value)
        if near is None:
            raise NotPolynomial
        return small(self._ring(QQ(near.numerator, near.denominator))), self._ring.one

    def _added(self, left: _Ratio, right: _Ratio) -> _Ratio:
        if left[1] == right[1]:
            self._program.budget.spend(5)
            return small(left[0] + right[0]), left[1]
        above = self._times(left[0], right[1]) + self._times(right[0], left[1])
        return small(above), self._times(left[1], right[1])

    def _multiplied(self, left: _Ratio, right: _Ratio) -> _Ratio:
        return self._times(left[0], right[0]), self._times(left[1], right[1])

    def _times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self._program.budget.spend(4 + len(left) * len(right) // 2)
        return small(left * right)


def small(polynomial: Polynomial) -> Polynomial:
    """The polynomial, if its roots can be found quickly."""
    degree = degree_of(polynomial)
    if degree > HIGHEST_DEGREE or len(polynomial) > MOST_TERMS:
        raise NotPolynomial
    if max(degree, 1) * max(map(bits_of, polynomial.values()), default=0) > MOST_BITS:
        raise NotPolynomial
    return polynomial


def common_unit(slopes: Collection[Exact]) -> Exact:
    """The largest number of which each is a whole multiple."""
    return mpq(gcd(*[slope.numerator for slope in slopes]), lcm(*[slope.denominator for slope in slopes]))


def in_order(polynomials: Iterable[Polynomial]) -> list[Polynomial]:
    """Sorts them. A set's order differs between processes, and with it the work done before a limit is met."""
    return sorted(polynomials, key=lambda polynomial: sorted(polynomial.items()))


def factors_of(polynomial: Polynomial, budget: Budget) -> list[Polynomial]:
    degree = degree_of(small(polynomial))
    if degree <= 1:
        return [polynomial.monic()] if degree else []
    budget.spend(40 * degree * len(polynomial))
    return [factor.monic() for factor, _ in polynomial.factor_list()[1]]


def real_roots(polynomials: Collection[Polynomial], budget: Budget, *, with_turns: bool = False) -> set[Exact]:
    """The real roots of polynomials in one variable. A rational root is exact, and any other is narrowed.

    Where a polynomial turns it may come closest to zero, and a double root survives rounded constants.
    """
    roots = set()
    if with_turns:
        polynomials = {*polynomials, *[polynomial.diff(polynomial.ring.gens[0]) for polynomial in polynomials]}
    for factor in {factor for polynomial in in_order(polynomials) for factor in factors_of(polynomial, budget)}:
        if factor.degree() == 1:
            roots.add(-mpq(factor.coeff(1)))
            continue
        budget.spend(200 * factor.degree())
        coefficients = [mpq(coefficient) for coefficient in factor.to_dense()]
        for low, high in factor.ring.dup_isolate_real_roots_sqf(factor, fast=True):
            roots.add(narrow_root(_evaluator(coefficients), mpq(low), mpq(high)))
    return roots


def _evaluator(coefficients: list[Exact]) -> Callable[[Exact], Exact]:
    return lambda at: reduce(lambda total, coefficient: total * at + coefficient, coefficients)

"""The polynomials that can describe a watched slot, one for each way its inner kinks may fall, and their roots."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from itertools import product
from typing import Any, TypeAlias

from gmpy2 import mpq
from sympy import QQ
from sympy.polys.rings import PolyRing

from exercises.answers.compare.arithmetic import Exact, Gap, Value, bits_of, rational_near
from exercises.answers.compare.narrowing import narrow_root
from exercises.answers.compare.program import Budget, Program

MOST_BRANCHES = 64
HIGHEST_DEGREE = 16
MOST_TERMS = 60
MOST_BITS = 6000  # the degree times the length of a coefficient

Polynomial: TypeAlias = Any  # sympy.polys.rings.PolyElement
_Ratio = tuple[Polynomial, Polynomial]


class NotPolynomial(Exception):
    """Not a ratio of polynomials, or too large a one."""


@lru_cache
def ring_of(variables: int) -> PolyRing:
    return PolyRing([f"x{place}" for place in range(variables)], QQ)


def degree_of(polynomial: Polynomial) -> int:
    return int(max(map(sum, polynomial), default=0))


class Branches:
    """The variables at the places `free` become a ring's generators; the rest keep the values of one run."""

    def __init__(self, program: Program, free: Sequence[int], values: list[Value]) -> None:
        self._program, self._values = program, values
        self._ring = ring_of(len(free))
        self._generators = dict(zip(free, self._ring.gens, strict=True))
        self._free = sum(1 << place for place in free)
        self._ratios: dict[int, set[_Ratio]] = {}

    def polynomials(self, slot: int) -> set[Polynomial]:
        """The slot can change sign only where one of these is zero."""
        return {small(part).monic() for ratio in self._of(slot) for part in ratio if not part.is_ground}

    def _of(self, slot: int) -> set[_Ratio]:
        if slot not in self._ratios:
            self._ratios[slot] = self._built(slot)
        return self._ratios[slot]

    def _built(self, slot: int) -> set[_Ratio]:
        ring = self._ring
        operation, inputs, detail = self._program.steps[slot]
        if not self._program.depends_on[slot] & self._free:
            return set() if type(self._values[slot]) is Gap else {(ring(self._constant(slot)), ring.one)}
        match operation:
            case "variable":
                return {(self._generators[detail], ring.one)}
            case "add" | "multiply":
                combine = _added if operation == "add" else _multiplied
                return reduce(lambda left, right: self._pairwise(combine, left, right), map(self._of, inputs))
            case "abs":
                return {(sign * above, below) for above, below in self._of(inputs[0]) for sign in (1, -1)}
            case "sign" | "holds":
                return {(ring(value), ring.one) for value in range(-(operation == "sign"), 2)}
            case "ranked":
                return set().union(*map(self._of, inputs))
            case "power" if (exponent := self._program.known(inputs[1])) and exponent.denominator == 1:
                return {self._raised(ratio, int(exponent)) for ratio in self._of(inputs[0]) if ratio[0] or exponent > 0}
        raise NotPolynomial

    def _constant(self, slot: int) -> Exact:
        near = rational_near(self._values[slot])
        if near is None:
            raise NotPolynomial
        return QQ(near.numerator, near.denominator)

    def _raised(self, ratio: _Ratio, exponent: int) -> _Ratio:
        if abs(exponent) > HIGHEST_DEGREE:
            raise NotPolynomial
        raised = ratio = ratio if exponent > 0 else ratio[::-1]
        for _ in range(abs(exponent) - 1):
            (raised,) = self._pairwise(_multiplied, {raised}, {ratio})
        return raised

    def _pairwise(
        self, combine: Callable[[_Ratio, _Ratio], _Ratio], left: set[_Ratio], right: set[_Ratio]
    ) -> set[_Ratio]:
        if len(left) * len(right) > 4 * MOST_BRANCHES:
            raise NotPolynomial
        ratios = set()
        for first, second in product(left, right):
            self._program.budget.spend(4 + sum(map(len, first)) * sum(map(len, second)) // 2)
            above, below = combine(first, second)
            ratios.add((small(above), small(below)))
        if len(ratios) > MOST_BRANCHES:
            raise NotPolynomial
        return ratios


def _added(left: _Ratio, right: _Ratio) -> _Ratio:
    if left[1] == right[1]:
        return left[0] + right[0], left[1]
    return left[0] * right[1] + right[0] * left[1], left[1] * right[1]


def _multiplied(left: _Ratio, right: _Ratio) -> _Ratio:
    return left[0] * right[0], left[1] * right[1]


def small(polynomial: Polynomial) -> Polynomial:
    """The polynomial, if its roots can be found quickly."""
    degree = degree_of(polynomial)
    if degree > HIGHEST_DEGREE or len(polynomial) > MOST_TERMS:
        raise NotPolynomial
    if max(degree, 1) * max(map(bits_of, polynomial.values()), default=0) > MOST_BITS:
        raise NotPolynomial
    return polynomial


def factors_of(polynomial: Polynomial, budget: Budget) -> list[Polynomial]:
    degree = degree_of(small(polynomial))
    if degree <= 1:
        return [polynomial.monic()] if degree else []
    budget.spend(40 * degree * len(polynomial))
    return [factor.monic() for factor, _ in polynomial.factor_list()[1]]


def real_roots(polynomials: Iterable[Polynomial], budget: Budget) -> set[Exact]:
    """Of polynomials in one variable. A rational root is exact, and any other is narrowed."""
    roots = set()
    for factor in {factor for polynomial in polynomials for factor in factors_of(polynomial, budget)}:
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

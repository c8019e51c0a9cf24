"""Ratios of polynomials over the rationals. Denominators stay factored, so no greatest common divisor is needed."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import compress, count
from typing import Any, NamedTuple, TypeAlias

from gmpy2 import mpq
from sympy import QQ
from sympy.polys.rings import PolyRing

from exercises.maths.arithmetic import Exact, bits_of

MOST_ATOMS = 32
HIGHEST_POWER = 24
_LONGEST_COEFFICIENT = 4000  # bits

Polynomial: TypeAlias = Any  # sympy.polys.rings.PolyElement
Monomial = tuple[int, ...]


class NoNormalForm(Exception):
    """The formula is too large for one, or divides by zero."""


class Ratio(NamedTuple):
    above: Polynomial
    below: Mapping[Polynomial, int] = {}  # monic factors, each with its power

    @property
    def number(self) -> Exact | None:
        return self.above.const() if not self.below and self.above.is_ground else None


@cache
def _ring() -> PolyRing:
    return PolyRing([f"a{place}" for place in range(MOST_ATOMS)], QQ)


def places_in(polynomials: Iterable[Polynomial]) -> set[int]:
    """The generators that occur."""
    return {place for each in polynomials for monomial in each for place in compress(count(), monomial)}


class Ratios:
    """Arithmetic on ratios, which tells `spend` of its work."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self.ring, self.spend = _ring(), spend
        self.zero, self.one = Ratio(self.ring.zero), Ratio(self.ring.one)

    def constant(self, value: Exact) -> Ratio:
        return Ratio(self.monomial(self.ring.zero_monom, mpq(value))) if value else self.zero

    def monomial(self, powers: Monomial, coefficient: Exact = QQ.one) -> Polynomial:
        return self.zero.above.new({powers: coefficient})

    def add(self, terms: Iterable[Ratio]) -> Ratio:
        terms = [term for term in terms if term.above]
        below: dict[Polynomial, int] = {}
        for term in terms:
            for factor, power in term.below.items():
                below[factor] = max(power, below.get(factor, 0))
        total = self.zero.above
        for above, own in terms:
            for factor, power in below.items():
                if missing := power - own.get(factor, 0):
                    above = self._times(above, self._raised(factor, missing))
            self.spend(2 + (len(above) + len(total)) // 4)
            total = total + above if total else above
        return Ratio(total, below) if total else self.zero

    def subtract(self, left: Ratio, right: Ratio) -> Ratio:
        return self.add([left, Ratio(-right.above, right.below)])

    def multiply(self, factors: Iterable[Ratio]) -> Ratio:
        above, below = None, dict[Polynomial, int]()
        for each in factors:
            above = each.above if above is None else self._times(above, each.above)
            for factor, power in each.below.items():
                below[factor] = below.get(factor, 0) + power
        return self.one if above is None else Ratio(above, below) if above else self.zero

    def power(self, base: Ratio, exponent: int) -> Ratio:
        if exponent <= 0:
            return self.power(self.invert(base), -exponent) if exponent else self.one
        below = {factor: power * exponent for factor, power in base.below.items()}
        return Ratio(self._raised(base.above, exponent), below)

    def invert(self, ratio: Ratio) -> Ratio:
        number, factors = self.split(Ratio(ratio.above))
        above = [Ratio(self._raised(factor, power)) for factor, power in ratio.below.items()]
        return Ratio(self.multiply([self.constant(1 / number), *above]).above, factors)

    def split(self, ratio: Ratio) -> tuple[Exact, dict[Polynomial, int]]:
        """A ratio that is not zero, as a number times powers of generators and of monic polynomials."""
        above = ratio.above
        if not above:
            raise NoNormalForm
        self.spend(8 + 2 * len(above))
        leading = max(above)
        shared, number = tuple(map(min, *above)) if len(above) > 1 else leading, above[leading]
        factors = dict(zip(compress(self.ring.gens, shared), filter(None, shared), strict=True))
        if len(above) > 1:
            divided = self.ring.monomial_ldiv
            factors[above.new({divided(powers, shared): each / number for powers, each in above.items()})] = 1
        for factor, power in ratio.below.items():
            factors[factor] = factors.get(factor, 0) - power
        return number, {factor: power for factor, power in factors.items() if power}

    def key(self, ratio: Ratio) -> Hashable:
        """Equal only for equal ratios, and for most of those."""
        if not ratio.below:
            return ratio.above  # type: ignore[no-any-return]
        number, factors = self.split(ratio)
        return number, frozenset(factors.items())

    def terms(self, ratio: Ratio) -> Iterator[Ratio]:
        return (Ratio(self.monomial(*term), ratio.below) for term in sorted(ratio.above.items()))

    def _times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self.spend(3 + 2 * len(left) * len(right))
        small, large = (left, right) if len(left) == 1 else (right, left)
        return large.mul_term(*small.items()) if len(small) == 1 else left * right

    def _raised(self, base: Polynomial, exponent: int) -> Polynomial:
        if exponent == 1:
            return base
        if exponent > HIGHEST_POWER or exponent * max(map(bits_of, base.values()), default=0) > _LONGEST_COEFFICIENT:
            raise NoNormalForm
        result = base
        for _ in range(exponent - 1):
            result = self._times(result, base)
        return result

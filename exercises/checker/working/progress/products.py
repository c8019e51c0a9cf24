"""A written term, as a number times powers of named factors."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gmpy2 import gcd

from exercises.maths.arithmetic import ONE, Exact

Factors = tuple[tuple[str, int], ...]


class Product(NamedTuple):
    number: Exact = ONE
    factors: Factors = ()
    merges: int = 0  # how much was left to be multiplied together or cancelled

    @property
    def key(self) -> tuple[Exact, Factors]:
        return self.number, self.factors

    def __neg__(self) -> "Product":
        return Product(-self.number, self.factors, self.merges)

    def times(self, other: "Product", *, merging: bool = True) -> "Product":
        mine, theirs = self.number, other.number
        above, below = abs(mine.numerator * theirs.numerator), mine.denominator * theirs.denominator
        merges = self.merges + other.merges + (gcd(above, below) > 1)
        merges += min(abs(mine.numerator), abs(theirs.numerator)) > 1
        if not merging:
            return Product(mine * theirs, tuple(sorted(self.factors + other.factors)), merges)
        powers = dict(self.factors)
        for name, power in other.factors:
            merges += name in powers and (powers[name] * power < 0 or not name.startswith("("))
            powers[name] = powers.get(name, 0) + power
        return Product(mine * theirs, tuple(sorted(item for item in powers.items() if item[1])), merges)

    def raised(self, exponent: int) -> "Product":
        factors = tuple((name, power * exponent) for name, power in self.factors if exponent)
        return Product(self.number**exponent, factors, self.merges + (abs(self.number) != 1 and exponent > 1))


def factor(name: str, merges: int = 0) -> Product:
    return Product(factors=((name, 1),), merges=merges)


def spelled(terms: Iterable[Product]) -> str:
    """The same for the same terms in any order."""
    return "+".join(sorted(f"{''.join(f'{name}^{power}' for name, power in t.factors)}*{t.number}" for t in terms))


def collected(terms: Iterable[Product]) -> dict[Factors, Exact]:
    totals: dict[Factors, Exact] = {}
    for term in terms:
        totals[term.factors] = totals.get(term.factors, 0) + term.number
    return {factors: number for factors, number in totals.items() if number}


def cancelled(terms: list[Product], spared: frozenset[object] = frozenset()) -> list[Product]:
    """Without zeros, and without the pairs that cancel on sight, unless they are `spared`."""
    if len({term.factors for term in terms}) == len(terms):
        return [term for term in terms if term.number]
    counts = Counter(terms)
    surplus = {term: count - (0 if term.key in spared else counts[-term]) for term, count in counts.items()}
    left = []
    for term in terms:
        if term.number and surplus[term] > 0:
            surplus[term] -= 1
            left.append(term)
    return left

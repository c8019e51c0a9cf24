"""The generators of the ring: letters, moments, and the values of functions, each named once."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from gmpy2 import mpq, remove

from exercises.maths.normal.ratios import MOST_ATOMS, NoNormalForm, Polynomial, Ratio, Ratios, places_in

_PRIMES = (2, 3, 5, 7, 11, 13)


class Atom(NamedTuple):
    indices: frozenset[int] = frozenset()  # those of enclosing sums on which it depends
    is_free: bool = False  # whether no polynomial in such atoms vanishes on a whole region, unless it is zero
    is_rarely_zero: bool = False
    is_positive: bool = False
    square: Ratio | None = None  # of a root or an absolute value
    exponent: Ratio | None = None  # of an exponential
    argument: Ratio | None = None  # of a logarithm
    series: str = ""  # of a reading


class Atoms(Ratios):
    def __init__(self, spend: Callable[[int], None]) -> None:
        super().__init__(spend)
        self.atoms: list[Atom] = []
        self._named: dict[Hashable, Ratio] = {}
        self._roots: list[int] = []

    def atom(self, name: Hashable, atom: Atom) -> Ratio:
        if name not in self._named:
            if len(self.atoms) == MOST_ATOMS:
                raise NoNormalForm
            self._named[name] = Ratio(self.ring.gens[len(self.atoms)])
            self._roots += [len(self.atoms)] * (atom.square is not None)
            self.atoms.append(atom)
        return self._named[name]

    def atoms_in(self, polynomials: Iterable[Polynomial]) -> list[Atom]:
        return [self.atoms[place] for place in places_in(polynomials)]

    def indices_in(self, *ratios: Ratio) -> frozenset[int]:
        atoms = self.atoms_in(part for ratio in ratios for part in (ratio.above, *ratio.below))
        return frozenset().union(*[atom.indices for atom in atoms])

    def is_positive(self, polynomial: Polynomial) -> bool:
        return min(polynomial.values()) > 0 and all(atom.is_positive for atom in self.atoms_in([polynomial]))

    def is_rarely_zero(self, polynomial: Polynomial) -> bool:
        """Whether its zeros are singular points, and fill no region as those of `|x| - x` do."""
        atoms = self.atoms_in([polynomial])
        if len(polynomial) == 1:
            return all(atom.is_free or atom.is_rarely_zero or atom.is_positive for atom in atoms)
        return bool(polynomial) and all(atom.is_free for atom in atoms)

    def reduced(self, ratio: Ratio) -> Ratio:
        """With the squares of roots and of absolute values worked out in its numerator."""
        for place in reversed(self._roots):
            square = self.atoms[place].square
            if square is not None and any(monomial[place] > 1 for monomial in ratio.above):
                terms = []
                for monomial, coefficient in sorted(ratio.above.items()):
                    pairs, odd = divmod(monomial[place], 2)
                    rest = self.monomial((*monomial[:place], odd, *monomial[place + 1 :]), coefficient)
                    terms.append(self.multiply([Ratio(rest, ratio.below), self.power(square, pairs)]))
                ratio = self.add(terms)
        return ratio

    def are_equal(self, left: Ratio, right: Ratio) -> bool:
        return not self.reduced(self.subtract(left, right)).above

    def absolute(self, ratio: Ratio) -> Ratio:
        if not ratio.above:
            return ratio
        number, factors = self.split(ratio)
        sizes = [self.power(self._absolute(factor), power) for factor, power in factors.items()]
        return self.multiply([self.constant(abs(number)), *sizes])

    def root(self, ratio: Ratio) -> Ratio:
        """The square root, where there is one."""
        if not ratio.above:
            return ratio
        pieces = self._pieces(ratio)
        whole = [self.power(piece, power // 2) for piece, power in pieces if power != 1]
        return self.multiply(whole + [self._root(piece) for piece, power in pieces if power % 2])

    def log(self, ratio: Ratio) -> Ratio:
        return self.add(self.multiply([self.constant(power), self._log(piece)]) for piece, power in self._pieces(ratio))

    def exp(self, ratio: Ratio) -> Ratio:
        factors = []
        for term in self.terms(ratio):
            number = term.above.LC
            unit = Ratio(term.above.quo_ground(mpq(number.numerator)), term.below)
            known = self._alone(unit).argument
            atom = Atom(self.indices_in(unit), is_positive=True, exponent=unit)
            factors.append(self.power(known or self.atom(("exp", self.key(unit)), atom), int(number.numerator)))
        return self.multiply(factors)

    def _pieces(self, ratio: Ratio) -> list[tuple[Ratio, int]]:
        """Powers that multiply to the ratio, of which one at most may be other than positive."""
        number, factors = self.split(ratio)
        unsure = {factor: power for factor, power in factors.items() if not self.is_positive(factor)}
        pieces = [(Ratio(factor), power) for factor, power in factors.items() if factor not in unsure]
        if unsure or number < 0:
            parts = [self.power(Ratio(factor), power) for factor, power in unsure.items()]
            pieces.append((self.multiply([self.constant(1 if number > 0 else -1), *parts]), 1))
        for whole, side in ((abs(number.numerator), 1), (number.denominator, -1)):
            for prime in _PRIMES:
                whole, times = remove(whole, prime)
                pieces += [(self.constant(prime), side * times)] if times else []
            pieces += [(self.constant(whole), side)] if whole > 1 else []
        return pieces

    def _alone(self, ratio: Ratio) -> Atom:
        """The atom that a ratio is, or one of which nothing is known."""
        is_atom = not ratio.below and ratio.above.is_generator
        return self.atoms[self.ring.gens.index(ratio.above)] if is_atom else Atom()

    def _absolute(self, factor: Polynomial) -> Ratio:
        ratio = Ratio(factor)
        if self.is_positive(factor):
            return ratio
        atom = Atom(self.indices_in(ratio), is_rarely_zero=self.is_rarely_zero(factor), square=self.power(ratio, 2))
        return self.atom(("abs", factor), atom)

    def _root(self, piece: Ratio) -> Ratio:
        is_positive = not piece.below and self.is_positive(piece.above)
        atom = Atom(self.indices_in(piece), False, self.is_rarely_zero(piece.above), is_positive, square=piece)
        return self.atom(("root", self.key(piece)), atom)

    def _log(self, piece: Ratio) -> Ratio:
        is_number = piece.number is not None  # and not 1, which is no piece
        atom = Atom(self.indices_in(piece), is_rarely_zero=is_number, argument=piece)
        return self._alone(piece).exponent or self.atom(("log", self.key(piece)), atom)

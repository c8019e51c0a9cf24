"""Brings a formula to its normal form, and notes what must hold for it to have a value."""

from collections.abc import Callable, Collection, Hashable
from operator import mul
from typing import NamedTuple, Self

import sympy
from gmpy2 import mpq
from sympy import Expr, S

from exercises.maths.arrays import NUMBER, Array, Entry, shape_of
from exercises.maths.functions import BY_NODE
from exercises.maths.nodes import SIZE, Element, Greatest, Holds, Least, Over
from exercises.maths.normal.atoms import Atom, Atoms
from exercises.maths.normal.ratios import Monomial, NoNormalForm, Polynomial, Ratio
from exercises.maths.normal.words import Speller, transposed_word
from exercises.maths.signs import NOT_NEGATIVE, POSITIVE, signs_of

_Levels = dict[Expr, int]  # for each index in scope, the number by which atoms know it
_NEEDS = _LIMIT, _POLE, _GUARD = range(3)
_CHANGING = (list, dict, set)
_Need = tuple[int, Hashable]  # what a value depends on: one of `_NEEDS`, and its condition


class Form(NamedTuple):
    """Two formulas with equal ratios are equal wherever both have a value."""

    ratio: Ratio
    limits: frozenset[Hashable]  # conditions for a value, which may fail on a whole region
    poles: frozenset[Polynomial]  # divisors that are zero only at singular points


class Algebra(Atoms):
    """Forms that can be compared with each other. The `discrete` letters take so few values that `y² - y` may vanish.

    With `whole_sums` each sum is an atom, which leaves ordinary algebra only.
    """

    def __init__(
        self,
        spend: Callable[[int], None],
        discrete: Collection[str],
        symmetric: Collection[str],
        *,
        whole_sums: bool = False,
    ) -> None:
        super().__init__(spend)
        self._symmetric = symmetric
        self._discrete, self._whole_sums = discrete, whole_sums
        self._needs: list[_Need] = []  # those of the formula in hand
        self.spreads: set[Polynomial] = set()  # divisors such as `var(x)`, which are zero only for degenerate data
        self._free_indices: dict[Expr, frozenset[Expr]] = {}
        self._known: dict[Hashable, tuple[Ratio, list[_Need]]] = {}  # neighbouring lines share most of their parts

    def continued(self, spend: Callable[[int], None]) -> Self:
        """A copy that goes on from here, and leaves this one as it is."""
        twin = object.__new__(type(self))
        vars(twin).update({name: part.copy() if type(part) in _CHANGING else part for name, part in vars(self).items()})
        twin.spend = spend
        return twin

    def form(self, node: Expr) -> Form:
        """Raises `NoNormalForm` if there is none."""
        self._needs = []
        ratio = self._of(node, {})
        if not self._needs:
            return Form(ratio, frozenset(), frozenset())
        limits, poles, guards = (frozenset(what for kind, what in self._needs if kind == each) for each in _NEEDS)
        if guards and limits:  # a false condition switches off its term, limits and all
            raise NoNormalForm
        return Form(ratio, limits, poles)

    def _of(self, node: Expr, levels: _Levels) -> Ratio:
        if levels and self._indices(node).isdisjoint(levels):
            levels = {}
        key = (node, *levels.items())
        if known := self._known.get(key):
            self._needs += known[1]
            return known[0]
        count = len(self._needs)
        ratio = self._worked_out(node, levels)
        self._known[key] = ratio, list(dict.fromkeys(self._needs[count:])) if len(self._needs) > count else []
        return ratio

    def _limit(self, condition: Hashable) -> None:
        self._needs.append((_LIMIT, condition))

    def _worked_out(self, node: Expr, levels: _Levels) -> Ratio:
        self.spend(6)
        kind = type(node)
        if node.is_Rational:
            return self.constant(mpq(node.p, node.q))
        if node.is_Add or node.is_Mul:
            return (self.add if node.is_Add else self.multiply)([self._of(arg, levels) for arg in node.args])
        if node.is_Pow:
            return self._power(node.base, node.exp, levels)
        if node in levels:
            return self.atom(("index", levels[node]), Atom(frozenset([levels[node]])))
        if node.is_Symbol:
            return self.atom(node, self._letter(node))
        if kind is Element and len(node.args) == 2 and node.args[1] in levels:
            series, level = node.args[0], levels[node.args[1]]
            atom = self._letter(series)._replace(indices=frozenset([level]), series=series.name)
            return self.atom((series, level), atom)
        if kind is Over:
            return self._over(node, levels)
        if node is S.Exp1 or node is S.Pi:
            return self.exp(self.one) if node is S.Exp1 else self.atom(node, Atom(is_positive=True))
        if kind in (sympy.exp, sympy.Abs):
            return (self.exp if kind is sympy.exp else self.absolute)(self._of(node.args[0], levels))
        if kind is sympy.log:
            return self.log(self._limited(node.args[0], POSITIVE, levels))
        if isinstance(node, Array) or (kind is Entry and shape_of(node.args[0]) == NUMBER):
            return self._of_array(node if isinstance(node, Array) else node.args[0], levels)
        if kind not in BY_NODE and kind not in (Holds, Least, Greatest, Element):
            raise NoNormalForm
        self._needs += [(_GUARD, None)] * (kind is Holds)
        name, args = (node.args[0], node.args[1:]) if kind in (Holds, Element) else ("", node.args)
        return self._opaque((kind.__name__, name), [self._of(arg, levels) for arg in args], may_fail=kind is Element)

    def _of_array(self, node: Expr, levels: _Levels) -> Ratio:
        """Each word is an atom. One that is a number equals its transpose."""
        if levels:
            raise NoNormalForm
        speller = Speller(self, lambda number: self._of(number, {}), self._limit, self._symmetric)
        is_number = node.shape == NUMBER
        terms = []
        for word, factor in speller.words(node).items():
            name = frozenset([word, transposed_word(word)]) if is_number else word
            terms.append(
                self.multiply([factor, self.atom((node.shape, name), Atom())]) if word or not is_number else factor
            )
        return self.add(terms)

    def _letter(self, symbol: Expr) -> Atom:
        return Atom(is_free=symbol.name not in self._discrete, is_positive=bool(symbol.is_positive))

    def _opaque(self, name: Hashable, args: list[Ratio], *, may_fail: bool) -> Ratio:
        key = (name, *map(self.key, args))
        if may_fail:
            self._limit(key)
        return self.atom(key, Atom(self.indices_in(*args)))

    def _limited(self, node: Expr, allowed: frozenset[int], levels: _Levels) -> Ratio:
        ratio = self.reduced(self._of(node, levels))
        signs = signs_of(node)
        if signs == NOT_NEGATIVE and 0 not in allowed:
            self._divides(ratio)
        elif not signs <= allowed:
            self._limit((allowed, self.key(ratio)))
        return ratio

    def _divides(self, divisor: Ratio, *, is_spread: bool = False) -> None:
        factors = [factor for factor in self.split(Ratio(divisor.above))[1] if not self.is_positive(factor)]
        for factor in factors:
            self._needs.append((_POLE if self.is_rarely_zero(factor) else _LIMIT, factor))
        self.spreads.update(factors if is_spread and len(factors) == 1 else ())

    def _power(self, base: Expr, exponent: Expr, levels: _Levels) -> Ratio:
        raised = self._of(exponent, levels)
        number = raised.number
        if number is None or number.denominator > 2:
            ratio = self._of(base, levels)
            if signs_of(base) == POSITIVE:
                return self.exp(self.multiply([raised, self.log(ratio)]))
            return self._opaque("power", [ratio, raised], may_fail=True)
        if number.denominator == 2:
            ratio = self.root(self._limited(base, NOT_NEGATIVE, levels))
        elif number < 0 and base.is_Mul and not base.has(Holds):  # factor by factor, which keeps divisors small
            return self.multiply([self._power(factor, exponent, levels) for factor in base.args])
        else:
            ratio = self._of(base, levels)
        if number <= 0 and (signs := signs_of(base)) != POSITIVE:
            self._divides(ratio, is_spread=signs == NOT_NEGATIVE and not _has_letters(base))
        return self.power(ratio, int(number.numerator))

    def _over(self, node: Expr, levels: _Levels) -> Ratio:
        operation, body, index, first, last = node.args
        if first is not S.One or last is not SIZE:
            raise NoNormalForm
        # Numbering an index by what it is nested in gives a mean one name, whether or not it stands in a sum.
        outer = [levels[each] for each in self._indices(node) if each in levels] if levels else []
        level = 1 + max(outer, default=-1)
        inside = levels | {index: level}
        if operation.name == "sum":
            return (self._whole_sum if self._whole_sums else self._sum)(body, level, inside)
        value = self._of(body, inside)
        atom = Atom(self.indices_in(value) - {level}, is_positive=signs_of(node) == POSITIVE)
        return self.atom((operation.name, level, self.key(value)), atom)

    def _indices(self, node: Expr) -> frozenset[Expr]:
        """Those that it does not bind itself."""
        if (found := self._free_indices.get(node)) is None:
            own = [node] if type(node) is sympy.Dummy and node is not SIZE else []
            found = frozenset(own).union(*map(self._indices, node.args))
            found = self._free_indices[node] = found - {node.args[2]} if type(node) is Over else found
        return found

    def _whole_sum(self, body: Expr, level: int, levels: _Levels) -> Ratio:
        number, factors = self.split(self._of(body, levels))
        own = {factor: power for factor, power in factors.items() if level in self.indices_in(Ratio(factor))}
        atom = self.atom(
            (level, frozenset(own.items())), Atom(self.indices_in(*map(Ratio, own)) - {level}, is_free=True)
        )
        steady = [self.power(Ratio(factor), power) for factor, power in factors.items() if factor not in own]
        return self.multiply([self.constant(number), *steady, atom])

    def _sum(self, body: Expr, level: int, levels: _Levels) -> Ratio:
        """By linearity: each term is what does not vary with the index, times a moment."""
        if body.is_Add:
            return self.add([self._sum(term, level, levels) for term in body.args])
        above, below = self.reduced(self._of(body, levels))
        varying = {factor: power for factor, power in below.items() if level in self.indices_in(Ratio(factor))}
        mask = [level in atom.indices for atom in self.atoms] + [False] * (self.ring.ngens - len(self.atoms))
        groups: dict[Monomial, dict[Monomial, object]] = {}
        self.spend(6 * len(above))
        for monomial, coefficient in above.items():
            own = tuple(map(mul, monomial, mask))
            groups.setdefault(own, {})[self.ring.monomial_ldiv(monomial, own)] = coefficient
        terms = [
            self.multiply([Ratio(above.new(rest)), self._moment(Ratio(self.monomial(own), varying), level)])
            for own, rest in groups.items()
        ]
        total = self.add(terms).above
        return Ratio(
            total, {factor: power for factor, power in below.items() if factor not in varying} if total else {}
        )

    def _moment(self, term: Ratio, level: int) -> Ratio:
        factors = self.split(term)[1]
        if not factors:
            return self.atom(SIZE, self._letter(SIZE))
        atoms = [self._alone(Ratio(factor)) for factor in factors]
        is_positive = all(map(self.is_positive, factors))
        if all(atom.series for atom in atoms):
            name = frozenset(zip([atom.series for atom in atoms], factors.values(), strict=True))
            return self.atom(name, Atom(is_free=all(atom.is_free for atom in atoms), is_positive=is_positive))
        indices = self.indices_in(*map(Ratio, factors)) - {level}
        return self.atom(("sum", level, frozenset(factors.items())), Atom(indices, is_positive=is_positive))


def _has_letters(node: Expr) -> bool:
    """Whether it depends on more than whole datasets."""
    if type(node) is Over:
        return any(type(part) is sympy.Symbol for part in _outside_readings(node))
    return type(node) in (sympy.Symbol, Element) or any(map(_has_letters, node.args))


def _outside_readings(node: Expr) -> list[Expr]:
    return [] if type(node) is Element else [node, *[part for arg in node.args for part in _outside_readings(arg)]]

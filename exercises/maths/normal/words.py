"""Vectors and matrices as sums of words, such as `Xᵀ X w`, whose letters do not commute."""

from collections.abc import Callable, Collection, Hashable
from functools import reduce
from typing import NamedTuple

from sympy import Expr

from exercises.maths.arrays import Filled, Identity, Inverse, Named, Product, Scaled, Total, Transposed
from exercises.maths.normal.ratios import NoNormalForm, Ratio, Ratios


class Letter(NamedTuple):
    name: Hashable
    is_transposed: bool | None = False  # `None` if it is symmetric
    inverts: "Word" = ()  # if it is the inverse of one word


Word = tuple[Letter, ...]
Words = dict[Word, Ratio]


def transposed_word(word: Word) -> Word:
    return tuple(
        letter
        if letter.is_transposed is None
        else Letter(letter.name, not letter.is_transposed, transposed_word(letter.inverts))
        for letter in reversed(word)
    )


class Speller:
    """Multiplies arrays out. `number` gives the form of a number, and `needs` is told of each inverse."""

    def __init__(
        self,
        ratios: Ratios,
        number: Callable[[Expr], Ratio],
        needs: Callable[[Hashable], None],
        symmetric: Collection[str],
    ) -> None:
        self._ratios, self._number, self._needs, self._symmetric = ratios, number, needs, symmetric

    def words(self, node: Expr) -> Words:
        ratios = self._ratios
        ratios.spend(5)
        match node:
            case Named():
                return {(Letter(node.args[0], None if node.args[0].name in self._symmetric else False),): ratios.one}
            case Identity():
                return {(): ratios.one}
            case Filled():
                return self._total([((Letter(node.args[1:]),), self._number(node.args[0]))])
            case Transposed():
                return {transposed_word(word): factor for word, factor in self.words(node.args[0]).items()}
            case Scaled():
                return self._product({(): self._number(node.args[0])}, self.words(node.args[1]))
            case Total():
                return self._total([term for arg in node.args for term in self.words(arg).items()])
            case Product():
                return reduce(self._product, map(self.words, node.args))
            case Inverse():
                return self._inverse(self.words(node.args[0]))
        raise NoNormalForm

    def _total(self, terms: list[tuple[Word, Ratio]]) -> Words:
        alike: dict[Word, list[Ratio]] = {}
        for word, factor in terms:
            alike.setdefault(word, []).append(factor)
        return {word: total for word, factors in alike.items() if (total := self._ratios.add(factors)).above}

    def _product(self, left: Words, right: Words) -> Words:
        self._ratios.spend(sum(4 + len(first) + len(second) for first in left for second in right))
        multiply = self._ratios.multiply
        return self._total([(_cancelled(a + b), multiply([x, y])) for a, x in left.items() for b, y in right.items()])

    def _inverse(self, words: Words) -> Words:
        if not words:
            raise NoNormalForm
        name = frozenset((word, self._ratios.key(factor)) for word, factor in words.items())
        is_symmetric = name == {(transposed_word(word), factor) for word, factor in name}
        self._needs(name)
        is_one_word = [factor.number for factor in words.values()] == [1]
        return {
            (Letter(name, None if is_symmetric else False, next(iter(words)) if is_one_word else ()),): self._ratios.one
        }


def _cancelled(word: Word) -> Word:
    for place, letter in enumerate(word):
        if length := len(letter.inverts):
            if word[place + 1 : place + 1 + length] == letter.inverts:
                return _cancelled(word[:place] + word[place + 1 + length :])
            if place >= length and word[place - length : place] == letter.inverts:
                return _cancelled(word[: place - length] + word[place + 1 :])
    return word

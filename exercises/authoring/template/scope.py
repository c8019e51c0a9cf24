"""The values that a template has named so far, and formulas in them. All its work comes out of one budget."""

import re
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from fractions import Fraction
from functools import lru_cache
from typing import Self

from sympy import Expr, Integer

from exercises.authoring.numbers import LARGEST
from exercises.authoring.template import functions
from exercises.authoring.template.algebra import ANY_DATA, Algebra
from exercises.authoring.template.arrays import Matrix, Named, Vector, is_rounded, numbers_in, rows_in
from exercises.authoring.template.own_functions import Function
from exercises.checker.budget import Budget, Undecided
from exercises.checker.evaluation import value_within
from exercises.checker.read import Kind, read_tree
from exercises.checker.read.grids import with_grids
from exercises.checker.read.meaning import Interpreter
from exercises.checker.read.syntax import NOTHING, Node, branch
from exercises.checker.read.trees import bracketed, mapped, names_in, substituted
from exercises.checker.read.vocabulary import OF_DATA, Symbols, sizes_in, symbols_of, vocabulary_of
from exercises.checker.wording import code
from exercises.maths.arrays import entry, shape_of
from exercises.maths.nodes import SIZE
from exercises.maths.numbers import Rounded

MOST_EFFORT, EFFORT_A_FORMULA = 600_000, 45  # in the checker's units
FINEST = 10**30
TOO_MUCH = "A version takes too much work. Use fewer readings, simpler formulas or conditions that are easier to meet."
_RESULTS = re.compile(r" You can use (?:`result\d+`(?:, | and )?)+\.|`result\d+`, |(?:,| and) `result\d+`")
NO_SIZE = "The datasets differ in size, so name the one that you mean, as in `len(y)`."


class Scope:
    def __init__(self, values: Mapping[str, Named] = {}, budget: Budget | None = None) -> None:
        self.values, self.budget = dict(values), budget or Budget(MOST_EFFORT)
        self.functions: dict[str, Function] = {}
        self.derivatives: dict[Function, Function] = {}  # as far as they were needed

    def extended(self, values: Mapping[str, Named], hiding: Collection[str] = ()) -> Self:
        scope = copy(self)
        scope.values = {name: value for name, value in {**self.values, **values}.items() if name not in hiding}
        return scope

    def only(self, values: Mapping[str, Named]) -> Self:
        return type(self)(values, self.budget)

    def algebra(self, letters: Mapping[str, str]) -> Algebra:
        return Algebra(letters, self.budget, self.spend)

    @property
    def series(self) -> dict[str, list[Fraction]]:
        return {name: value for name, value in self.values.items() if isinstance(value, list)}

    @property
    def n(self) -> Fraction:
        """The author's own `n`, or else the one size of the datasets."""
        if isinstance(own := self.values.get("n"), Fraction):
            return own
        datasets = [each for each in self.series.values() if not isinstance(each, Vector)]
        if len(sizes := {*map(len, datasets or self.series.values())}) != 1:
            raise ValueError(NO_SIZE)
        return Fraction(sizes.pop())

    def size_of(self, names: Iterable[str]) -> int:
        """The size of the datasets among these, which are to be taken reading by reading."""
        if len(sizes := self._sizes(names)) > 1:
            raise ValueError("These datasets differ in size, so they cannot be taken reading by reading.")
        return sizes.pop() if sizes else int(self.n)

    def spend(self, effort: int) -> None:
        try:
            self.budget.spend(effort)
        except Undecided:
            raise ValueError(TOO_MUCH) from None

    def number(self, formula: str) -> Fraction:
        if not isinstance(result := self.result(formula), Fraction):
            raise ValueError("This is a whole dataset, vector or matrix. Give one number, as in `mean(y)` or `y_1`.")
        return result

    def result(self, formula: str) -> Named:
        scope, tree = self.read(formula, Kind.EXPRESSION)
        return scope.value(tree)

    def holds(self, condition: str) -> bool:
        scope, tree = self.read(condition, Kind.EQUATION)
        return scope._holds(tree)

    def read(self, formula: str, kind: Kind, letters: Mapping[str, str] = {}) -> tuple[Self, Node]:
        """The tree, and a scope that also names the values of its function calls. `letters` stay unknown."""
        formula, results = functions.with_calls_evaluated(formula, self, letters)
        sizes = sizes_in(unknown := symbols_of(letters))
        scope = self.extended(results, hiding={*letters, *sizes, *(self.series if "n" in sizes else [])})
        try:
            tree = read_tree(formula, kind, _symbols(scope.values) + unknown)
        except ValueError as error:  # which may list the names, and those of results are not the author's
            raise ValueError(_RESULTS.sub("", str(error))) from None
        # A mean of the letter would be the letter itself, where the dataset was meant.
        hidden = {name for name in self.series if name in letters and not dict(unknown)[name].is_series}
        for node in filter(is_over_data, tree.walk() if hidden else ()):
            if (named := names_in(node) & hidden) and not node.has("series", "index"):
                raise ValueError(
                    f"The letter {code(min(named))} hides the dataset of that name. Choose another letter."
                )
        return scope, tree

    def value(self, tree: Node) -> Named:
        """A formula's value, in which a number is a `Rounded` if it is not exact."""
        is_near = any(is_rounded(self.values[name]) for name in names_in(tree) & {*self.values})
        rows = [[_kept(each, is_near) for each in row] for row in self._evaluated(tree, is_condition=False)]
        if len(rows) > 1 and len(rows[0]) > 1:
            return Matrix(rows)
        numbers = Vector(each for row in rows for each in row)
        return numbers if len(numbers) > 1 else numbers[0]

    def _holds(self, tree: Node) -> bool:
        tree = tree.bare
        if tree.kind == "items" and set(tree.text) in ({"∨"}, {"&"}):
            return (any if "∨" in tree.text else all)(map(self._holds, tree.args))
        if tree.kind != "relation":
            raise ValueError(f"Write a comparison such as {code('a != b')}, or several joined by `and` or by `or`.")
        return self._evaluated(tree, is_condition=True) == [[1]]

    def _sizes(self, names: Iterable[str]) -> set[int]:
        return {len(each) for name in names if isinstance(each := self.values.get(name), list)}

    def _evaluated(self, tree: Node, *, is_condition: bool) -> list[list[Fraction | None]]:
        """The checker takes datasets of one size, which is its `n`. Any others, and matrices, are written out."""
        self.spend(EFFORT_A_FORMULA + len(self.values))
        values = {name: each for name, each in self.values.items() if isinstance(each, Fraction)}
        names = names_in(tree)
        if self.series:
            values.pop("n", None)
            tree = substituted(tree, {"n": _as_node(self.n, values)}) if "n" in names else tree
        if self._is_mixed(names):
            names = names_in(tree := self._with_statistics(tree, values))
        has_index = tree.has("index")
        if self._is_mixed(names):
            size = self.size_of(names) if has_index else 1
            tree, series = self._written_out(tree, values), {ANY_DATA: [Fraction()] * size}
        else:
            size = self.size_of(names) if self._sizes(names) or (self.series and has_index) else 0
            series = {name: each for name, each in self.series.items() if len(each) == size}
        data: dict[str, Fraction | list[Fraction]] = {**values, **series}
        meaning = _meaning(tree, _symbols(data), is_condition)
        try:
            return [[value_within(self.budget, each, data) for each in row] for row in _rows(meaning, size)]
        except Undecided:
            raise ValueError(TOO_MUCH if self.budget.left < 0 else "This is too large to work out.") from None

    def _written_out(self, node: Node, values: dict[str, Fraction]) -> Node:
        """Without datasets and matrices. The numbers that take their place get names in `values`."""
        if node.kind in ("series", "symbol") and not isinstance(
            value := self.values.get(node.text, Fraction()), Fraction
        ):
            entries = [_as_node(each, values) for each in numbers_in(value)]
            return branch("grid", str(len(rows_in(value)[0])), entries) if entries[1:] else entries[0]
        if node.kind == "element":
            whole, place = self._written_out(Node("symbol", node.text), values), node.args[0].bare
            places = place.args if place.is_list else (place,)
            operand = bracketed(branch("items", "," * len(places), (whole, *places)))
            return branch("call", "entry", (operand, NOTHING, NOTHING))
        return mapped(node, lambda arg: self._written_out(arg, values))

    def _with_statistics(self, node: Node, values: dict[str, Fraction]) -> Node:
        """With a number for each reading, sum or the like that stands on datasets of one size, innermost first."""
        node = mapped(node, lambda arg: self._with_statistics(arg, values))
        is_reading = node.kind == "element" and not node.has("index")
        if not (is_reading or is_over_data(node)) or self._is_mixed(names_in(node)):
            return node
        [[number]] = self.extended(values)._evaluated(node, is_condition=False)
        return _as_node(_kept(number, False), values)

    def _is_mixed(self, names: Collection[str]) -> bool:
        return len(self._sizes(names)) > 1 or any(isinstance(self.values.get(name), Matrix) for name in names)


def is_over_data(node: Node) -> bool:
    if node.kind == "call":
        return node.text in OF_DATA and (node.text not in ("min", "max") or len(node.arguments) == 1)
    return node.kind in ("sum_sign", "statistic")


def _as_node(number: Fraction, values: dict[str, Fraction]) -> Node:
    """A count as it is, since it may be a size or a place. Any other number gets a name in `values`."""
    if type(number) is Fraction and number.denominator == 1 and number >= 0:
        return Node("number", str(number))
    values[name := f"result{1000 + len(values)}"] = number
    return Node("symbol", name)


def _kept(value: Fraction | None, is_near: bool) -> Fraction:
    if value is None:
        raise ValueError("This has no value: it divides by zero, or takes a root or a logarithm that has none.")
    if abs(value) > LARGEST:
        raise ValueError("This comes out larger than `1e16`.")
    if is_near or isinstance(value, Rounded) or value.denominator > FINEST:
        return Rounded(round(value * FINEST), FINEST)
    return value


def _symbols(values: Mapping[str, Named]) -> Symbols:
    domains = {
        name: each.domain if isinstance(each, Matrix) else "data" if isinstance(each, list) else "real"
        for name, each in values.items()
    }
    if "data" in domains.values():  # and so `n` is the checker's own word
        domains.pop("n", None)
    return symbols_of(domains)


def _rows(meaning: Expr, size: int) -> list[list[Expr]]:
    shape = [size if each is SIZE else each for each in shape_of(meaning)]
    if not all(isinstance(each, int) or each.is_Integer for each in shape):
        raise ValueError("The size of this is not known. Give one, as in `eye(2)`.")
    rows, columns = ([*map(Integer, range(1, each + 1))] for each in shape)
    return [[entry(meaning, row, column) for column in columns] for row in rows]


@lru_cache(maxsize=1024)
def _meaning(tree: Node, symbols: Symbols, is_condition: bool) -> Expr:
    interpreter = Interpreter(vocabulary_of(symbols))
    return interpreter.condition(with_grids(tree)) if is_condition else interpreter.whole(with_grids(tree))

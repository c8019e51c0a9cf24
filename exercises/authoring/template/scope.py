"""The values that a template has named so far, and formulas in them. All its work comes out of one budget."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Self

from sympy import Expr

from exercises.authoring.numbers import LARGEST
from exercises.authoring.template import functions
from exercises.checker.budget import Budget, Undecided
from exercises.checker.evaluation import symbols_in, value_within
from exercises.checker.read import Kind, read_tree
from exercises.checker.read.meaning import Interpreter
from exercises.checker.read.syntax import Node
from exercises.checker.read.trees import names_in
from exercises.checker.read.vocabulary import Symbols, symbols_of, vocabulary_of
from exercises.checker.wording import code
from exercises.maths.numbers import Rounded

MOST_EFFORT, EFFORT_A_FORMULA = 600_000, 45  # in the checker's units
FINEST = 10**30
TOO_MUCH = "A version takes too much work. Use fewer readings, simpler formulas or conditions that are easier to meet."

Named = Fraction | list[Fraction]


class Scope:
    def __init__(self, values: Mapping[str, Named] = {}, budget: Budget | None = None) -> None:
        self.values, self.budget = dict(values), budget or Budget(MOST_EFFORT)

    def extended(self, values: Mapping[str, Named]) -> Self:
        return type(self)({**self.values, **values}, self.budget)

    @property
    def series(self) -> dict[str, list[Fraction]]:
        return {name: value for name, value in self.values.items() if isinstance(value, list)}

    @property
    def size(self) -> int:
        return max(map(len, self.series.values()), default=0)

    def spend(self, effort: int) -> None:
        try:
            self.budget.spend(effort)
        except Undecided:
            raise ValueError(TOO_MUCH) from None

    def number(self, formula: str) -> Fraction:
        scope, tree = self.read(formula, Kind.EXPRESSION)
        return scope.value(tree)

    def holds(self, condition: str) -> bool:
        scope, tree = self.read(condition, Kind.EQUATION)
        return scope._holds(tree)

    def read(self, formula: str, kind: Kind, letters: Mapping[str, str] = {}) -> tuple[Self, Node]:
        """The tree, and a scope that also names the values of its function calls. `letters` stay unknown."""
        formula, results = functions.with_calls_evaluated(formula, self)
        scope = self.extended(results)
        hidden = {*letters, *(["n", *scope.series] if any("data" in domain for domain in letters.values()) else [])}
        scope.values = {name: value for name, value in scope.values.items() if name not in hidden}
        return scope, read_tree(formula, kind, symbols_in(scope.values) + symbols_of(letters))

    def value(self, tree: Node) -> Fraction:
        """A formula's value, which is a `Rounded` if it is not exact."""
        value = self._evaluated(tree, is_condition=False)
        if value is None:
            raise ValueError("This has no value: it divides by zero, or takes a root or a logarithm that has none.")
        if abs(value) > LARGEST:
            raise ValueError("This comes out larger than `1e16`.")
        used = [self.values.get(name) for name in names_in(tree)]
        is_near = any(
            type(each) is Rounded for value in used for each in (value if isinstance(value, list) else [value])
        )
        if is_near or isinstance(value, Rounded) or value.denominator > FINEST:
            return Rounded(round(value * FINEST), FINEST)
        return value

    def _holds(self, tree: Node) -> bool:
        tree = tree.bare
        if tree.kind == "items" and set(tree.text) in ({"∨"}, {"&"}):
            return (any if "∨" in tree.text else all)(map(self._holds, tree.args))
        if tree.kind != "relation":
            raise ValueError(f"Write a comparison such as {code('a != b')}, or several joined by `and` or by `or`.")
        return self._evaluated(tree, is_condition=True) == 1

    def _evaluated(self, tree: Node, *, is_condition: bool) -> Fraction | None:
        self.spend(EFFORT_A_FORMULA + len(self.values))
        try:
            return value_within(self.budget, _meaning(tree, symbols_in(self.values), is_condition), self.values)
        except Undecided:
            raise ValueError(TOO_MUCH if self.budget.left < 0 else "This is too large to work out.") from None


@lru_cache(maxsize=1024)
def _meaning(tree: Node, symbols: Symbols, is_condition: bool) -> Expr:
    interpreter = Interpreter(vocabulary_of(symbols))
    return interpreter.condition(tree) if is_condition else interpreter.value(tree)

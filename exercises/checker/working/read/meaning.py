"""The value of a tree with derivatives and `let` names, which are worked out and written out as they are met."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from sympy import Expr

from exercises.checker.budget import Budget, Undecided
from exercises.checker.read.meaning import Interpreter, symbol
from exercises.checker.read.meaning import _Scope as Scope
from exercises.checker.read.syntax import Node
from exercises.checker.read.vocabulary import Domain, Vocabulary
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.arrays import EACH, Entrywise
from exercises.maths.derivatives import Derivative, NoDerivative
from exercises.maths.nodes import SIZE
from exercises.maths.rewriting import replaced, walk

LARGEST_VALUE = 5000  # nodes, once all is written out
_MOST_EFFORT = 40_000


class Definition(NamedTuple):
    tree: Node
    vocabulary: Vocabulary  # the names that `tree` may use
    parameters: tuple[str, ...] = ()  # of a function, as in `R(h)`
    index: str = ""  # of a series, as in `e_i`


class Writer(Interpreter):
    """An interpreter that knows the definitions. `at_kinks` and `chain_rule` are those of `Derivative`."""

    def __init__(
        self, vocabulary: Vocabulary, definitions: Mapping[str, Definition], *, at_kinks: bool, chain_rule: bool = True
    ) -> None:
        super().__init__(vocabulary)
        self._definitions, self._rules = definitions, (at_kinks, chain_rule)
        self._shadowed: tuple[str, ...] = ()
        self._budget = Budget(_MOST_EFFORT)

    def value(self, node: Node) -> Expr:
        self._budget.spend(1)
        if node.kind == "derivative":
            return self._derivative(self.value(node.args[0]), node.text.split()[1], node)
        if node.kind == "applied":
            return self._applied(node)
        if node.kind in ("symbol", "series", "element") and self._is_defined(node.text):
            return self._named(node)
        return super().value(node)

    def _is_defined(self, name: str) -> bool:
        return name in self._definitions and name not in self._shadowed

    def _named(self, node: Node) -> Expr:
        definition = self._definitions[node.text]
        if not definition.index:
            if node.args:
                raise InvalidAnswer(f"{code(node.text)} has no entries to name.", node.at)
            return self._written_out(definition)
        if node.kind == "series":
            return Entrywise(self._written_out(definition, EACH), SIZE)
        return self._written_out(definition, self._element(node).args[1])

    def _written_out(self, definition: Definition, position: Expr | None = None) -> Expr:
        """Its value here. It cannot see the indices in scope, but its own sums must not take their places."""
        outer = self._scopes, self._vocabulary, self._shadowed
        self._scopes = [Scope("", scope.index) for scope in self._scopes]
        if position is not None:
            self._scopes[-1:] = [Scope(definition.index, position)]
        self._vocabulary, self._shadowed = definition.vocabulary, definition.parameters
        value = self.value(definition.tree)
        self._scopes, self._vocabulary, self._shadowed = outer
        return value

    def _applied(self, node: Node) -> Expr:
        name, *letters = node.text.split()
        definition = self._definitions[name]
        parameters, domains = definition.parameters, definition.vocabulary.domains
        if node.args and len(node.args) != len(parameters):
            usage = f"{name}({', '.join(parameters)})"
            raise InvalidAnswer(f"{code(name)} is used as in {code(usage)}.", node.at)
        value = self._written_out(definition)
        for letter in letters:
            value = self._derivative(value, letter, node, domains.get(letter))
        arguments = node.args or [Node("symbol", parameter, (), node.at) for parameter in parameters]
        given = zip(parameters, map(self.value, arguments), strict=True)
        return self._small(replaced(value, {symbol(one, domains[one]): argument for one, argument in given}))

    def _derivative(self, value: Expr, letter: str, node: Node, domain: Domain | None = None) -> Expr:
        if not domain and self._is_defined(letter):
            raise InvalidAnswer(f"{code(letter)} names a formula, so no derivative is taken by it.", node.at)
        domain = domain or self._vocabulary.domains[letter]
        if domain.is_series:
            raise InvalidAnswer(f"{code(letter)} is a whole series, so no derivative is taken by it.", node.at)
        try:
            return self._small(Derivative(symbol(letter, domain), self._budget.spend, *self._rules).of(value))
        except NoDerivative:
            raise Undecided("it takes a derivative for which there is no rule here") from None

    def _small(self, value: Expr) -> Expr:
        size = sum(1 for _ in islice(walk(value), LARGEST_VALUE + 1))
        if size > LARGEST_VALUE:
            raise Undecided
        self._budget.spend(size)
        return value

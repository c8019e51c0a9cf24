"""The value of a tree with derivatives and `let` names, which are worked out and written out as they are met."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from sympy import Dummy, Expr, S

from exercises.checker.budget import Budget, Undecided
from exercises.checker.read.meaning import Interpreter, whole_symbol
from exercises.checker.read.syntax import Node
from exercises.checker.read.vocabulary import Vocabulary
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.arrays import Array, Entry, Filled, Named, entry, shape_of
from exercises.maths.derivatives import Derivative, NoDerivative
from exercises.maths.gradients import gradient
from exercises.maths.nodes import Element
from exercises.maths.rewriting import replaced, rewritten, walk

LARGEST_VALUE = 5000  # nodes, once all is written out
_MOST_EFFORT = 40_000


class Definition(NamedTuple):
    tree: Node
    value: Expr  # whose sums have indices of their own, so that it can stand inside any other
    parameters: dict[str, Expr]  # of a function, as in `R(h)`
    subscript: str = ""  # of a series, as in `e_i`


class Writer(Interpreter):
    """An interpreter that knows the definitions. `at_kinks` and `chain_rule` are those of `Derivative`."""

    def __init__(
        self, vocabulary: Vocabulary, definitions: Mapping[str, Definition], *, at_kinks: bool, chain_rule: bool = True
    ) -> None:
        super().__init__(vocabulary)
        self._definitions, self._rules = definitions, (at_kinks, chain_rule)
        self._budget = Budget(_MOST_EFFORT)

    def value(self, node: Node) -> Expr:
        if node.kind == "derivative":
            return self._derivative_by(node.text.split()[1], self.value(node.args[0]), node)
        if node.kind == "applied":
            return self._applied(node)
        value = super().value(node)
        if node.kind not in ("symbol", "series", "element") or node.text not in self._definitions:
            return value
        whole = self._small(self._definitions[node.text].value)
        return entry(whole, *value.args[1:]) if isinstance(value, Element | Entry) else whole

    def _applied(self, node: Node) -> Expr:
        name, *letters = node.text.split()
        _, value, parameters, _ = self._definitions[name]
        for letter in letters:
            is_own = letter in parameters
            value = self._derivative(value, parameters[letter]) if is_own else self._derivative_by(letter, value, node)
        arguments = map(self.value, node.args) if node.args else (self._variable(one, node) for one in parameters)
        given = {}
        for parameter, argument in zip(parameters.values(), arguments, strict=False):
            given[parameter] = Filled(S.Zero, *parameter.shape) if _is_zero_for(argument, parameter) else argument
        if len(node.args) not in (0, len(parameters)) or any(shape_of(a) != shape_of(b) for a, b in given.items()):
            usage = f"{name}({', '.join(parameters)})"
            raise InvalidAnswer(f"{code(name)} is used as in {code(usage)}, with values of those shapes.", node.at)
        return self._small(_with_arguments(value, given))

    def _variable(self, letter: str, node: Node) -> Expr:
        if letter in self._definitions or letter not in self._vocabulary.domains:
            raise InvalidAnswer(f"{code(letter)} is not a variable here.", node.at)
        return whole_symbol(letter, self._vocabulary.domains[letter])

    def _derivative_by(self, letter: str, value: Expr, node: Node) -> Expr:
        """By a declared letter, or by a named number such as `z = w0 + w1 x`, as the chain rule has it."""
        named = self._definitions.get(letter)
        if not named or named.parameters or isinstance(named.value, Array):
            return self._derivative(value, self._variable(letter, node))
        stand_in = Dummy(real=True)
        outer = replaced(self._small(value), {named.value: stand_in})
        letters = {part for part in walk(named.value) if part.is_Symbol and not part.is_Dummy}
        if not letters or letters.intersection(walk(outer)):
            raise InvalidAnswer(f"To differentiate by {code(letter)}, write the formula in {code(letter)}.", node.at)
        return self._small(replaced(self._derivative(outer, stand_in), {stand_in: named.value}))

    def _derivative(self, value: Expr, variable: Expr) -> Expr:
        letter = variable.args[0] if isinstance(variable, Named) else variable
        rules = Derivative(letter, self._budget.spend, *self._rules)
        has_arrays = isinstance(variable, Array) or any(isinstance(part, Array) for part in walk(self._small(value)))
        try:
            return self._small(gradient(value, variable, rules) if has_arrays else rules.of(value))
        except NoDerivative:
            raise Undecided("it takes a derivative for which there is no rule here") from None

    def _small(self, value: Expr) -> Expr:
        size = sum(1 for _ in islice(walk(value), LARGEST_VALUE + 1))
        if size > LARGEST_VALUE:
            raise Undecided
        self._budget.spend(size)
        return value


def _is_zero_for(argument: Expr, parameter: Expr) -> bool:
    return argument is S.Zero and isinstance(parameter, Array)


def _with_arguments(value: Expr, given: dict[Expr, Expr]) -> Expr:
    vectors = {parameter.args[0]: argument for parameter, argument in given.items() if isinstance(parameter, Named)}

    def put_in(part: Expr) -> Expr | None:
        if isinstance(part, Element):
            return entry(vectors[part.args[0]], part.args[1]) if part.args[0] in vectors else part
        return given.get(part, part if isinstance(part, Named) else None)

    return rewritten(value, put_in)

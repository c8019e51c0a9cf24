"""The names of a working, and the expressions that are read with them."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sympy import Dummy, Expr, S

from exercises.checker.read.domains import Domain
from exercises.checker.read.meaning import whole_symbol
from exercises.checker.read.spelling import respell
from exercises.checker.read.syntax import NOTHING, Node
from exercises.checker.read.vocabulary import FUNCTIONS, INDICES, Symbols, name_parts, symbols_of, vocabulary_of
from exercises.checker.wording import InvalidAnswer, code
from exercises.checker.working.read.meaning import Definition, Writer
from exercises.checker.working.read.notation import tree_of
from exercises.maths.arrays import EACH, NUMBER, Entrywise, Shape, shape_of
from exercises.maths.nodes import Over
from exercises.maths.rewriting import rewritten, walk
from exercises.maths.signs import signs_of

_HEAD = re.compile(r"\s*([^\s()]+)\s*(?:\(([^()]+)\)\s*)?")
_ARITHMETIC = ("number", "sum", "signed", "product", "bracket")
_BEST_STAR = re.compile(r"(?<=\w)\*(?=\s*+(?:[=<>≤≥]|$))")


class Term(NamedTuple):
    """An expression as it is written, and its value with every name written out and every derivative taken."""

    tree: Node
    value: Expr


@dataclass(frozen=True, eq=False)
class Names:
    symbols: Symbols  # those that are declared
    at_kinks: bool  # whether a derivative has a value at a kink, which it must if it is to be solved for
    definitions: dict[str, Definition] = field(default_factory=dict)
    defined: Symbols = ()  # how the names of the definitions are read
    variable: str = ""  # of a gradient that names none

    def tree(self, text: str, *, is_set: bool = False) -> Node:
        """The tree of respelled text."""
        return tree_of(
            _BEST_STAR.sub(" ", text), vocabulary_of(self.all), self._functions, self.variable, is_set=is_set
        )

    def term(self, tree: Node, like: Shape | None = None, *, chain_rule: bool = True) -> Term:
        """`like` is the shape that is expected, which settles the size of an `I`."""
        writer = Writer(vocabulary_of(self.all), self.definitions, at_kinks=self.at_kinks, chain_rule=chain_rule)
        value = writer.whole(tree, None if like == NUMBER else like)
        is_zero = all(node.kind in _ARITHMETIC for node in tree.walk()) and signs_of(value) == {0}
        is_zero = is_zero and not any(node.is_Pow and 0 in signs_of(node.base) for node in walk(value))
        return Term(tree, S.Zero if is_zero else value)  # which is also a vector of zeros

    @cached_property
    def all(self) -> Symbols:
        return self.symbols + self.defined

    @cached_property
    def _functions(self) -> dict[str, tuple[str, ...]]:
        return {name: tuple(each.parameters) for name, each in self.definitions.items() if each.parameters}

    def defining(self, head: str, formula: str) -> "Names":
        """With one more name: `w0`, a function such as `R(h)`, or a series such as `e_i`."""
        found = _HEAD.fullmatch(head)
        if not found or not (parts := name_parts(found[1])):
            raise InvalidAnswer(f"{code(head)} is no name. Write it as `w0`, `R(h)` or `e_i`.")
        letters = [each.strip() for each in found[2].split(",")] if found[2] else []
        index = parts[1] if parts[1] and parts[1] in INDICES and not letters else ""
        name, known = parts[0] if index else found[1], dict(self.all)
        if name in known or name.lower() in FUNCTIONS or len(set(letters)) < len(letters):
            raise InvalidAnswer(f"{code(head)} uses a name that is taken.")
        inner = self._inside(letters)
        tree = inner.tree(respell(formula))
        value = _with_own_indices(inner._series(tree, index) if index else inner.term(tree).value)
        parameters = {letter: whole_symbol(letter, dict(inner.all)[letter]) for letter in letters}
        defined = symbols_of(known | {name: "real" if letters else self._domain(value)})[len(self.symbols) :]
        definitions = self.definitions | {name: Definition(tree, value, parameters, index)}
        return Names(self.symbols, self.at_kinks, definitions, defined)

    def _inside(self, parameters: list[str]) -> "Names":
        """The names within a function. A parameter is a number, unless it is declared as a vector or a matrix."""
        domains = dict(self.symbols)
        own = [
            one for one in parameters if one not in domains or (domains[one].is_series and domains[one] in [*Domain])
        ]
        symbols = symbols_of(dict(self.all) | dict.fromkeys(own, "real"))
        return Names(symbols, self.at_kinks, {name: each for name, each in self.definitions.items() if name not in own})

    def _series(self, tree: Node, index: str) -> Expr:
        _, body, position, _, size = self.term(
            Node("sum_sign", "sum", (tree, Node("index", index), NOTHING))
        ).value.args
        return Entrywise(rewritten(body, lambda part: EACH if part is position else None), size)

    def _domain(self, value: Expr) -> str:
        rows, columns = (size.name if size.is_Symbol else str(size) for size in shape_of(value))
        if columns != "1":
            return f"matrix[{rows},{columns}]"
        return {"1": "real", "n": "data"}.get(rows, f"vector[{rows}]")


def _with_own_indices(value: Expr) -> Expr:
    indices = {node.args[2]: Dummy(integer=True) for node in walk(value) if isinstance(node, Over)}
    return rewritten(value, indices.get)

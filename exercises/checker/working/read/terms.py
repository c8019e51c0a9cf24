"""The names of a working, and the expressions that are read with them."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sympy import Expr

from exercises.checker.read.spelling import respell
from exercises.checker.read.syntax import Node
from exercises.checker.read.vocabulary import FUNCTIONS, INDICES, Symbols, name_parts, symbols_of, vocabulary_of
from exercises.checker.wording import InvalidAnswer, code
from exercises.checker.working.read.meaning import Definition, Writer
from exercises.checker.working.read.notation import tree_of

_HEAD = re.compile(r"\s*([^\s()]+)\s*(?:\(([^()]+)\)\s*)?")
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

    def tree(self, text: str, *, is_set: bool = False) -> Node:
        """The tree of respelled text."""
        return tree_of(_BEST_STAR.sub(" ", text), vocabulary_of(self.all), self._functions, is_set=is_set)

    def term(self, tree: Node, *, chain_rule: bool = True) -> Term:
        writer = Writer(vocabulary_of(self.all), self.definitions, at_kinks=self.at_kinks, chain_rule=chain_rule)
        return Term(tree, writer.value(tree))

    @cached_property
    def all(self) -> Symbols:
        return self.symbols + self.defined

    @cached_property
    def _functions(self) -> dict[str, tuple[str, ...]]:
        return {name: each.parameters for name, each in self.definitions.items() if each.parameters}

    def defining(self, head: str, formula: str) -> "Names":
        """With one more name: `w0`, a function such as `R(h)`, or a series such as `e_i`."""
        found = _HEAD.fullmatch(head)
        if not found or not (parts := name_parts(found[1])):
            raise InvalidAnswer(f"{code(head)} is no name. Write it as `w0`, `R(h)` or `e_i`.")
        parameters = tuple(each.strip() for each in found[2].split(",")) if found[2] else ()
        index = parts[1] if parts[1] and parts[1] in INDICES and not parameters else ""
        name, known = parts[0] if index else found[1], dict(self.all)
        if name in known or name.lower() in FUNCTIONS or len(set(parameters)) < len(parameters):
            raise InvalidAnswer(f"{code(head)} uses a name that is taken.")
        if index and not any(domain.is_series for domain in known.values()):
            raise InvalidAnswer(f"{code(head)} is a series, and needs data.")
        own = {one: "real" for one in parameters if one not in dict(self.symbols) or known[one].is_series}
        inner = vocabulary_of(symbols_of(known | own))
        tree = tree_of(respell(formula), inner, {one: it for one, it in self._functions.items() if one not in own})
        defined = symbols_of(known | {name: "data" if index else "real"})[len(self.symbols) :]
        definitions = self.definitions | {name: Definition(tree, inner, parameters, index)}
        names = Names(self.symbols, self.at_kinks, definitions, defined)
        names.term(_use(name, parameters, index))  # raises if it has no meaning
        return names


def _use(name: str, parameters: tuple[str, ...], index: str) -> Node:
    one = Node("number", "1")
    if parameters:
        return Node("applied", name, (one,) * len(parameters))
    return Node("element", name, (one,)) if index else Node("symbol", name)

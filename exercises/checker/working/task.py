"""What a working has to show."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from exercises.checker.budget import uncharged
from exercises.checker.read.domains import Shaped
from exercises.checker.read.forms import Form
from exercises.checker.read.latex import latex
from exercises.checker.read.spelling import respell
from exercises.checker.read.syntax import Node
from exercises.checker.read.vocabulary import Symbols
from exercises.checker.spec import notation_of
from exercises.checker.wording import InvalidAnswer, code, listed
from exercises.checker.working.read.notation import differentiated_by, is_claim
from exercises.checker.working.read.statements import Case, Statement, in_words, read_statement, sides_of
from exercises.checker.working.read.terms import Names, Term
from exercises.maths.arrays import Shape, shape_of

LONGEST_LINE = 500  # characters
MOST_GIVENS = 20  # of `let`, of `assume` and of `unknowns`
_RELATIONS = {"=": "=", "<": "<", ">": ">", "<=": "≤", ">=": "≥", "≤": "≤", "≥": "≥"}


@dataclass(frozen=True, eq=False)
class Setting:
    """All on which the truth of a step depends. There is one object for each, so steps can be cached by it."""

    names: Names
    assumptions: Case
    unknowns: tuple[str, ...]
    size: str  # what feedback calls the number of readings

    @property
    def symbols(self) -> Symbols:
        return self.names.symbols


@dataclass(frozen=True)
class Task:
    setting: Setting
    start: Term | Statement
    key: Term | None = None
    relation: str = "="
    form: Form | None = None
    every_step: bool = False
    let_latex: tuple[str, ...] = ()
    assume_latex: tuple[str, ...] = ()

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        """Makes one from the fields of `lossquiz check --jsonl`. Raises `ValueError` for a bad field."""
        _, symbols, form = notation_of({**fields, "kind": "expression"})
        let, relation, every_step = (fields.get(name) for name in ("let", "relation", "every_step"))
        if not isinstance(let, Mapping | None):
            raise ValueError("`let` must map each name to its formula.")
        if relation is not None and relation not in list(_RELATIONS):
            raise ValueError("`relation` must be one of `=`, `<=`, `<`, `>=` and `>`.")
        if not isinstance(every_step, bool | None):
            raise ValueError("`every_step` must be true or false.")
        definitions = tuple(zip(_texts("let", [*(let or {})]), _texts("let", [*(let or {}).values()]), strict=True))
        assume, unknowns = (_texts(name, fields.get(name)) for name in ("assume", "unknowns"))
        size, text = "m" if fields.get("size") == "m" else "n", _text("start", fields.get("start"))
        with uncharged():
            setting, start = _begun(symbols, definitions, assume, unknowns, size, text)
            key = None if fields.get("key") is None else _key(setting, _text("key", fields["key"]), _shape(start))
        if isinstance(start, Term) and unknowns:
            raise ValueError("With `unknowns`, `start` must be an equation or an inequality.")
        if isinstance(start, Statement) and (key or relation not in (None, "=")):
            raise ValueError("`key` and `relation` are for a chain, whose `start` is an expression.")
        givens = _let_latex(setting.names), tuple(read_statement(one, setting.names).latex for one in assume)
        return cls(setting, start, key, _RELATIONS[relation or "="], form, bool(every_step), *givens)

    @property
    def is_chain(self) -> bool:
        return isinstance(self.start, Term)

    @property
    def shape(self) -> Shape | None:
        """That of a chain's lines. A solution has none."""
        return _shape(self.start)

    @property
    def unknowns(self) -> tuple[str, ...]:
        return self.setting.unknowns

    @property
    def start_latex(self) -> str:
        return latex(self.start.tree) if isinstance(self.start, Term) else self.start.latex

    @property
    def key_latex(self) -> str:
        return latex(self.key.tree) if self.key else ""


def _shape(start: Term | Statement) -> Shape | None:
    return shape_of(start.value) if isinstance(start, Term) else None


def _text(field: str, value: object) -> str:
    if isinstance(value, bool | list | Mapping | None) or len(str(value)) > LONGEST_LINE:
        raise ValueError(f"{code(field)} takes text, of {LONGEST_LINE} characters at most.")
    return str(value)


def _texts(field: str, values: object) -> tuple[str, ...]:
    if not isinstance(values, list | tuple | None) or len(values or ()) > MOST_GIVENS:
        raise ValueError(f"{code(field)} must be a list of {MOST_GIVENS} at most.")
    return tuple(_text(field, value) for value in values or ())


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except InvalidAnswer as error:
        raise ValueError(f"{code(field)} cannot be read. {error}") from None


@lru_cache(maxsize=256)
def _begun(
    symbols: Symbols,
    let: tuple[tuple[str, str], ...],
    assume: tuple[str, ...],
    unknowns: tuple[str, ...],
    size: str,
    start: str,
) -> tuple[Setting, Term | Statement]:
    letters = [name for name, domain in symbols if not domain.is_series or isinstance(domain, Shaped)]
    if not set(unknowns) <= set(letters):
        raise ValueError(f"`unknowns` must be among the letters{': ' + listed(map(code, letters)) if letters else ''}.")
    names = Names(symbols, at_kinks=False)
    with _reading("let"):
        for head, formula in let:
            names = names.defining(head, formula)
    with _reading("start"):
        begun: Term | Statement
        if _is_statement(start, names):
            names = Names(symbols, True, names.definitions, names.defined)
            begun = read_statement(start, names)
        else:
            begun = names.term(names.tree(respell(start)))
    if len(variables := {letter for side in sides_of(begun) for letter in differentiated_by(side.tree)}) == 1:
        names = replace(names, variable=variables.pop())
    with _reading("assume"):
        assumed = [read_statement(text, names) for text in assume]
    if any(len(one.cases) != 1 or any(relation.sign == "=" for relation in one.relations) for one in assumed):
        raise ValueError("`assume` takes inequalities, such as `a < b`.")
    return Setting(names, tuple(relation for one in assumed for relation in one.relations), unknowns, size), begun


def _is_statement(text: str, names: Names) -> bool:
    if in_words(text) or re.search(r"∈|\bin\b", respell(text)):
        return True
    return is_claim(names.tree(respell(text).replace("∓", "±")))


@lru_cache(maxsize=256)
def _key(setting: Setting, text: str, like: Shape | None) -> Term:
    with _reading("key"):
        return setting.names.term(setting.names.tree(respell(text)), like)


def _let_latex(names: Names) -> tuple[str, ...]:
    def head(name: str) -> Node:
        _, _, parameters, index = names.definitions[name]
        if parameters:
            return Node("applied", name, tuple(Node("symbol", one) for one in parameters))
        return Node("element", name, (Node("index", index),)) if index else Node("symbol", name)

    return tuple(f"{latex(head(name))} = {latex(each.tree)}" for name, each in names.definitions.items())

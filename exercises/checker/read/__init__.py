"""Step one: text becomes an unevaluated SymPy expression, or an `InvalidAnswer` that says why not.

spelling -> framing -> tokens -> syntax (the grammar) -> ambiguity -> shorthand -> meaning.
A tree, such as one that `trees` has made from others, needs the last of these only.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import islice

from sympy import Expr, S

from exercises.checker.budget import charge_once
from exercises.checker.read.ambiguity import refuse_ambiguity
from exercises.checker.read.framing import unframe
from exercises.checker.read.meaning import Interpreter
from exercises.checker.read.sets import Span, read_set
from exercises.checker.read.shorthand import written_out
from exercises.checker.read.spelling import respell, typed_before
from exercises.checker.read.syntax import Node, parse
from exercises.checker.read.tokens import tokenise
from exercises.checker.read.trees import names_in
from exercises.checker.read.vocabulary import Symbols, Vocabulary, vocabulary_of
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.nodes import subtract

Formula = str | Node  # as it was typed, or as a syntax tree

LONGEST_ANSWER = 2000  # characters, or nodes
EFFORT_A_CHARACTER = 15
_CONTEXT = 24


class Kind(StrEnum):
    NUMBER = "number"
    EXPRESSION = "expression"
    EQUATION = "equation"
    SET = "set"


@dataclass(frozen=True, eq=False)
class Answer:
    source: Formula
    tree: Node
    value: Expr = S.Zero  # for an equation, its left side less its right
    spans: tuple[Span, ...] = ()  # for a set


def read(source: Formula, kind: Kind, symbols: Symbols) -> Answer:
    length = len(source if isinstance(source, str) else [*islice(source.walk(), LONGEST_ANSWER + 1)])
    if length > LONGEST_ANSWER:  # before the cache, which would keep the text
        raise InvalidAnswer(f"An answer may have {LONGEST_ANSWER} characters at most.")
    charge_once(source, EFFORT_A_CHARACTER * length)
    return _read(source, kind, () if kind is Kind.NUMBER else symbols)


@lru_cache(maxsize=1024)
def _read(source: Formula, kind: Kind, symbols: Symbols) -> Answer:
    if kind is Kind.SET:
        symbols = tuple((name, domain) for name, domain in symbols if not domain.is_series)
    vocabulary = vocabulary_of(symbols)
    try:
        tree = _tree(source, kind, vocabulary)
        if kind is Kind.SET:
            return Answer(source, tree, spans=read_set(tree))
        return Answer(source, tree, _value(tree, kind, vocabulary))
    except InvalidAnswer as error:
        before = typed_before(source, error.at).strip() if error.at and isinstance(source, str) else ""
        if not before:
            raise
        context = before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:]
        raise InvalidAnswer(f"After {code(context)}: {error}") from None


@lru_cache(maxsize=1024)
def read_condition(source: Formula, symbols: Symbols) -> Expr:
    """An expression that is 1 where a relation holds, and 0 elsewhere."""
    vocabulary = vocabulary_of(symbols)
    return Interpreter(vocabulary).condition(_tree(source, Kind.EQUATION, vocabulary))


@lru_cache(maxsize=1024)
def read_tree(text: str, kind: Kind, symbols: Symbols) -> Node:
    """The syntax alone, for a caller that puts values in place of some symbols."""
    return _tree(text, kind, vocabulary_of(symbols))


def _tree(source: Formula, kind: Kind, vocabulary: Vocabulary) -> Node:
    if isinstance(source, Node):
        if unknown := names_in(source) - {*vocabulary.domains, *(["n"] if vocabulary.series else [])}:
            raise InvalidAnswer(vocabulary.unknown(min(unknown)))
        return source
    respelled, start = unframe(respell(source), kind)
    tree = parse(tokenise(respelled, start, vocabulary, is_set=kind is Kind.SET))
    refuse_ambiguity(tree, respelled)
    return written_out(tree)


def _value(tree: Node, kind: Kind, vocabulary: Vocabulary) -> Expr:
    interpreter = Interpreter(vocabulary)
    if kind is not Kind.EQUATION:
        return interpreter.value(tree)
    if (tree.kind, tree.text) != ("relation", "="):
        raise InvalidAnswer("Give one equation, with exactly one `=`.")
    return subtract(*map(interpreter.value, tree.args))

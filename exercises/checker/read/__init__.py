"""Step one: text becomes an unevaluated SymPy expression, or an `InvalidAnswer` that says why not.

spelling -> framing -> tokens -> syntax (the grammar) -> ambiguity -> shorthand -> meaning. Beside them: latex, forms.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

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
from exercises.checker.read.vocabulary import Symbols, Vocabulary, vocabulary_of
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.nodes import subtract

LONGEST_ANSWER = 2000
EFFORT_A_CHARACTER = 15
_CONTEXT = 24


class Kind(StrEnum):
    NUMBER = "number"
    EXPRESSION = "expression"
    EQUATION = "equation"
    SET = "set"


@dataclass(frozen=True, eq=False)
class Answer:
    text: str
    tree: Node
    value: Expr = S.Zero  # for an equation, its left side less its right
    spans: tuple[Span, ...] = ()  # for a set


def read(text: str, kind: Kind, symbols: Symbols) -> Answer:
    if len(text) > LONGEST_ANSWER:  # before the cache, which would keep the text
        raise InvalidAnswer(f"An answer may have {LONGEST_ANSWER} characters at most.")
    charge_once(text, EFFORT_A_CHARACTER * len(text))
    return _read(text, kind, () if kind is Kind.NUMBER else symbols)


@lru_cache(maxsize=1024)
def _read(text: str, kind: Kind, symbols: Symbols) -> Answer:
    if kind is Kind.SET:
        symbols = tuple((name, domain) for name, domain in symbols if not domain.is_series)
    vocabulary = vocabulary_of(symbols)
    try:
        tree = _tree(text, kind, vocabulary)
        if kind is Kind.SET:
            return Answer(text, tree, spans=read_set(tree))
        return Answer(text, tree, _value(tree, kind, vocabulary))
    except InvalidAnswer as error:
        before = typed_before(text, error.at).strip() if error.at else ""
        if not before:
            raise
        context = before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:]
        raise InvalidAnswer(f"After {code(context)}: {error}") from None


@lru_cache(maxsize=1024)
def read_condition(text: str, symbols: Symbols) -> Expr:
    """An expression that is 1 where a relation holds, and 0 elsewhere."""
    vocabulary = vocabulary_of(symbols)
    return Interpreter(vocabulary).condition(_tree(text, Kind.EQUATION, vocabulary))


@lru_cache(maxsize=1024)
def read_tree(text: str, kind: Kind, symbols: Symbols) -> Node:
    """The syntax alone, for a caller that puts values in place of some symbols."""
    return _tree(text, kind, vocabulary_of(symbols))


def _tree(text: str, kind: Kind, vocabulary: Vocabulary) -> Node:
    respelled, start = unframe(respell(text), kind)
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

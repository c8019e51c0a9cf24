"""Step one: text becomes an unevaluated SymPy expression, or an `InvalidAnswer` that says why not.

spelling -> framing -> tokens -> rewriting -> syntax (the grammar) -> ambiguity -> shorthand -> grids -> meaning.
A tree, such as one that `trees` has made from others, needs the last two of these only.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import islice

from sympy import Expr, S

from exercises.checker.budget import charge_once
from exercises.checker.read.ambiguity import plain, refuse_ambiguity
from exercises.checker.read.array_tokens import refuse_left_division
from exercises.checker.read.framing import unframe
from exercises.checker.read.grids import Gaps, with_grids
from exercises.checker.read.linear import stray_array
from exercises.checker.read.meaning import Interpreter
from exercises.checker.read.rewriting import rewritten
from exercises.checker.read.sets import Span, read_set
from exercises.checker.read.shorthand import written_out
from exercises.checker.read.spelling import respell, typed_before
from exercises.checker.read.syntax import Node, parse
from exercises.checker.read.tokens import tokenise
from exercises.checker.read.trees import names_in
from exercises.checker.read.vocabulary import Symbols, Vocabulary, vocabulary_of
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.arrays import NUMBER, Array, Filled, Shape, shape_of
from exercises.maths.nodes import subtract

Formula = str | Node  # as it was typed, or as a syntax tree

LONGEST_ANSWER = 2000  # characters, or nodes
EFFORT_A_CHARACTER = 15
_CONTEXT = 24
_NUMBERS_ONLY = re.compile(r"[][()0-9.,;\s-]*")  # between which a space can only separate
_TRANSPOSED_LIST = re.compile(r"[])]\s*[\^'’′ᵀT.]")


class Kind(StrEnum):
    NUMBER = "number"
    EXPRESSION = "expression"
    EQUATION = "equation"
    SET = "set"
    MATRIX = "matrix"


@dataclass(frozen=True, eq=False)
class Answer:
    source: Formula
    tree: Node
    value: Expr = S.Zero  # for an equation, its left side less its right
    spans: tuple[Span, ...] = ()  # for a set


def read(source: Formula, kind: Kind, symbols: Symbols, like: Shape | None = None) -> Answer:
    """`like` is the shape that is asked for. It settles the size of an `I`, and what a space in `[1 -2]` means."""
    length = len(source if isinstance(source, str) else [*islice(source.walk(), LONGEST_ANSWER + 1)])
    if length > LONGEST_ANSWER:  # before the cache, which would keep the text
        raise InvalidAnswer(f"An answer may have {LONGEST_ANSWER} characters at most.")
    charge_once(source, EFFORT_A_CHARACTER * length)
    return _read(source, kind, () if kind is Kind.NUMBER else symbols, None if like == NUMBER else like)


@lru_cache(maxsize=1024)
def _read(source: Formula, kind: Kind, symbols: Symbols, like: Shape | None) -> Answer:
    if kind is Kind.SET:
        symbols = tuple((name, domain) for name, domain in symbols if not domain.is_series)
    vocabulary = vocabulary_of(symbols)
    try:
        if kind in (Kind.EXPRESSION, Kind.MATRIX):
            return _best_reading(source, kind, vocabulary, like)
        tree = _tree(source, kind, vocabulary)
        if kind is Kind.SET:
            return Answer(source, tree, spans=read_set(tree))
        return Answer(source, tree, _number(tree, kind, vocabulary))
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


def _tree(source: Formula, kind: Kind, vocabulary: Vocabulary, gaps: Gaps = Gaps.NONE) -> Node:
    if isinstance(source, Node):
        if unknown := names_in(source) - {*vocabulary.names}:
            raise InvalidAnswer(vocabulary.unknown(min(unknown)))
        return source
    refuse_left_division(source, vocabulary)
    respelled, start = unframe(respell(source), kind)
    is_matrix, has_grids = kind is Kind.MATRIX, kind not in (Kind.SET, Kind.NUMBER)
    tokens = tokenise(respelled, start, vocabulary, is_set=kind is Kind.SET, is_matrix=is_matrix)
    tree = parse(rewritten(tokens, respelled, vocabulary, gaps if has_grids else None, is_matrix=is_matrix))
    refuse_ambiguity(tree, respelled, vocabulary.arrays)
    return written_out(tree)


def _number(tree: Node, kind: Kind, vocabulary: Vocabulary) -> Expr:
    """The value of a number, or the left side of an equation less its right."""
    if kind is Kind.EQUATION and (tree.kind, tree.text) != ("relation", "="):
        raise InvalidAnswer("Give one equation, with exactly one `=`.")
    sides = tree.args if kind is Kind.EQUATION else [tree]
    values = [Interpreter(vocabulary).whole(with_grids(side) if vocabulary.arrays else side) for side in sides]
    if any(isinstance(value, Array) for value in values):
        raise InvalidAnswer(stray_array(tree, vocabulary) or "Give numbers here, not vectors or matrices.")
    return subtract(*values) if kind is Kind.EQUATION else values[0]


def refuse_stray_array(answer: Answer, symbols: Symbols) -> None:
    if isinstance(answer.value, Array) and (fault := stray_array(answer.tree, vocabulary_of(symbols))):
        raise InvalidAnswer(fault)


def fits(shape: Shape, like: Shape, kind: Kind) -> bool:
    """Whether a shape is the one asked for. A written-out vector may be a row or a column."""
    return shape == like or (kind is Kind.MATRIX and S.One in like and shape == like[::-1])


def _best_reading(source: Formula, kind: Kind, vocabulary: Vocabulary, like: Shape | None) -> Answer:
    readings: dict[Expr, Answer] = {}
    failure = None
    for gaps, lying in _layouts(source, kind):
        try:
            tree = with_grids(_tree(source, kind, vocabulary, gaps), lying=lying)
            value = Interpreter(vocabulary).whole(tree, like)
        except InvalidAnswer as error:
            failure = failure or (None if readings else error)
            continue
        answer = Answer(source, tree, Filled(S.Zero, *like) if like and value is S.Zero else value)
        if like is None or fits(shape_of(answer.value), like, kind):
            return answer
        if not lying:
            readings.setdefault(value, answer)
    if failure and not (readings and isinstance(source, str) and _NUMBERS_ONLY.fullmatch(source)):
        raise failure
    first, *others = readings.values()
    if others and kind is Kind.MATRIX:
        raise InvalidAnswer(f"This could mean {code(plain(first.tree))} or {code(plain(others[0].tree))}. Add commas.")
    return first


def _layouts(source: Formula, kind: Kind) -> Iterator[tuple[Gaps, bool]]:
    """The ways to read written-out entries, likeliest first: what spaces do, and whether `[1, 2]^T` is a column."""
    spacings = [Gaps.NONE]
    if isinstance(source, str) and (kind is Kind.MATRIX or "[" in source or ";" in source):
        spaced = [Gaps.BEFORE_SIGNS, Gaps.BETWEEN_VALUES]
        spacings = spaced + spacings if kind is Kind.MATRIX and "," not in source else spacings + spaced
    for gaps in spacings:
        yield gaps, False
        if not isinstance(source, str) or _TRANSPOSED_LIST.search(source):
            yield gaps, True

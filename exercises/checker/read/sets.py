"""Reads a syntax tree as a set of numbers: a union of points and intervals."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sympy import Expr, S

from exercises.checker.read.meaning import Interpreter
from exercises.checker.read.syntax import Node, branch
from exercises.checker.read.trees import bracketed
from exercises.checker.read.vocabulary import vocabulary_of
from exercises.checker.wording import InvalidAnswer, code

MOST_PIECES = 50
_MIRRORED = str.maketrans("<≤>≥", ">≥<≤")
_HOW = "Write a set as `{2, 5}`, an interval as `[3, 4]` or `3 <= h <= 4`, or `none`."


class Span(NamedTuple):
    """An interval, or a point if its ends are equal. An unbounded end is `S.Infinity` or `S.NegativeInfinity`."""

    low: Expr
    high: Expr
    low_closed: bool = True
    high_closed: bool = True


def read_set(tree: Node) -> tuple[Span, ...]:
    if len({node.text for node in tree.walk() if node.kind == "symbol"}) > 1:
        raise InvalidAnswer(f"Use one letter for the members of the set. {_HOW}")
    spans = tuple(_spans(tree))
    if len(spans) > MOST_PIECES:
        raise InvalidAnswer(f"A set may have {MOST_PIECES} members or intervals at most.")
    return spans


def _spans(node: Node) -> Iterator[Span]:
    inside = node.args[0] if node.args else node
    if node.kind == "items":
        yield from _listed(node)
    elif node.kind == "relation":
        yield from _condition(node)
    elif node.kind == "between":
        yield _interval(node.args[0], node.args[1], True, True)
    elif (node.kind, node.text) == ("word", "reals"):
        yield Span(S.NegativeInfinity, S.Infinity, False, False)
    elif (node.kind, node.text) == ("word", "none") or (node.text == "{}" and not node.args):
        return
    elif node.is_group and node.text != "{}" and (inside.kind, inside.text) == ("items", ","):
        yield _interval(inside.args[0], inside.args[1], node.text[0] == "[", node.text[1] == "]")
    elif node.is_group and node.args and node.text in ("{}", "()", "[]"):
        if (inside.kind, inside.text) == ("items", ":"):  # {h : h > 2}
            member, inside = inside.args
            among_reals = member.text == "∈" and (member.args[0].kind, member.args[1].text) == ("symbol", "reals")
            if member.kind != "symbol" and not among_reals:
                raise InvalidAnswer(_HOW, member.at)
        yield from _spans(inside)
    elif (node.kind, node.text) == ("sum", "-") and all(end.kind == "number" for end in node.args):
        low, high = (end.text for end in node.args)
        raise InvalidAnswer(f"This could be a difference or the interval {code(f'[{low}, {high}]')}.", node.at)
    else:
        yield from (Span(value, value) for value in map(_number, _both_signs(node)))


def _listed(node: Node) -> Iterator[Span]:
    """The spans of a list. `and` lists members, as in `2 and 5`, but joins bounds, as in `h >= 3 and h <= 4`."""
    if ":" in node.text:
        raise InvalidAnswer(_HOW, node.at)
    alternatives = [sum(sign in "∨∪" for sign in node.text[:place]) for place in range(len(node.args))]
    for _, group in groupby(zip(alternatives, node.args, strict=True), key=lambda pair: pair[0]):
        items = [item for _, item in group]
        spans = [span for item in items for span in _spans(item)]
        bounds = [item for item in items if item.kind == "relation" and item.text in "<≤>≥≠"]
        if len(items) == 1 or not bounds:
            yield from spans
            continue
        lower, upper = sorted(spans, key=lambda span: span.low is S.NegativeInfinity)[:: max(1, len(spans) - 1)]
        if not (len(spans) == len(bounds) == 2 and lower.high is S.Infinity and upper.low is S.NegativeInfinity):
            raise InvalidAnswer("Join a lower and an upper bound with `and`, and separate pieces with `or`.", node.at)
        yield Span(lower.low, upper.high, lower.low_closed, upper.high_closed)


def _condition(node: Node) -> Iterator[Span]:
    signs, sides = node.text, node.args
    if len(signs) == 1 and signs in "<≤>≥" and _is_size_of_member(sides[0]):
        yield from _by_size(signs, sides[1])
        return
    if (len(signs) == 1 and sides[1].kind == "symbol" and signs != "∈") or signs in (">>", ">≥", "≥>", "≥≥"):
        signs, sides = signs[::-1].translate(_MIRRORED), sides[::-1]
    if len(signs) == 2 and set(signs) <= set("<≤") and sides[1].kind == "symbol":
        yield _interval(sides[0], sides[2], signs[0] == "≤", signs[1] == "≤")
    elif len(signs) != 1 or sides[0].kind != "symbol":
        raise InvalidAnswer(_HOW, node.at)
    elif signs in "=∈":
        yield from _spans(sides[1])
    else:
        end = _end(sides[1])
        if signs in "<≤≠":
            yield Span(S.NegativeInfinity, end, False, signs == "≤")
        if signs in ">≥≠":
            yield Span(end, S.Infinity, signs == "≥", False)


def _is_size_of_member(node: Node) -> bool:
    is_size = (node.kind, node.text) in (("bracket", "||"), ("call", "abs"))
    return is_size and node.args[0].bare.kind == "symbol" and all(each.kind == "nothing" for each in node.args[1:])


def _by_size(sign: str, bound: Node) -> list[Span]:
    """What `|h| < 2` and `|h| >= 2` stand for."""
    low, high, is_closed = _number(branch("signed", "-", [bracketed(bound)])), _number(bound), sign in "≤≥"
    if sign in "<≤":
        return [Span(low, high, is_closed, is_closed)]
    return [Span(S.NegativeInfinity, low, False, is_closed), Span(high, S.Infinity, is_closed, False)]


def _interval(low: Node, high: Node, low_closed: bool, high_closed: bool) -> Span:
    return Span(_end(low), _end(high), low_closed, high_closed)


def _end(node: Node) -> Expr:
    sign, size = (node.text, node.args[0]) if node.kind == "signed" else ("+", node)
    if (size.kind, size.text) == ("word", "inf") and sign != "±":
        return S.Infinity if sign == "+" else S.NegativeInfinity
    return _number(node)


def _number(node: Node) -> Expr:
    if node.has("symbol"):
        raise InvalidAnswer(f"Members and ends must be numbers. {_HOW}", node.at)
    return Interpreter(vocabulary_of(())).value(node)


def _both_signs(node: Node) -> list[Node]:
    """The two members that `3 ± 1` stands for, or else the node alone."""
    if sum(part.text.count("±") for part in node.walk()) != 1:
        return [node]
    return [_with_sign(node, sign) for sign in "-+"]


def _with_sign(node: Node, sign: str) -> Node:
    if not node.args:
        return node
    return node._replace(text=node.text.replace("±", sign), args=tuple(_with_sign(arg, sign) for arg in node.args))

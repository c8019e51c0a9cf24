"""Tokens nested by their brackets, for the notations that are rewritten before the grammar sees them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from lark import Token

_VALUES = {"NUMBER", "SYMBOL", "SERIES", "SIZE", "INDEX", "CONSTANT", "STATISTIC", "GROUP"}


@dataclass
class Group:
    """A pair of brackets, with the function or the series that they belong to as their `head`."""

    head: list["Item"]
    opener: Token
    items: list["Item"]
    closer: Token
    type = "GROUP"

    @property
    def start_pos(self) -> int:
        return (self.head[0] if self.head else self.opener).start_pos or 0

    @property
    def name(self) -> str:
        return str(self.head[0]) if self.head else ""


Item: TypeAlias = Token | Group


def nested(tokens: Iterable[Token]) -> list[Item]:
    """The tokens, whose brackets must pair up, as groups."""
    levels: list[list[Item]] = [[]]
    openers = []
    for token in tokens:
        if token.type == "OPEN":
            openers.append(token)
            levels.append([])
        elif token.type == "CLOSE":
            inside, opener, before = levels.pop(), openers.pop(), levels[-1]
            start = _head_start(before) if opener in ("(", "[", "{") else len(before)
            before[start:] = [Group(before[start:], opener, inside, token)]
        else:
            levels[-1].append(token)
    return levels[0]


def _head_start(before: Sequence[Item]) -> int:
    if before and before[-1].type == "ELEMENT":
        return len(before) - 1
    place = len(before) - 1
    while place >= 2 and before[place - 1].type in ("UNDER", "CARET"):  # as in log_2(x)
        place -= 2
    return place if place >= 0 and before[place].type == "FUNCTION" else len(before)


def flattened(items: Iterable[Item]) -> Iterator[Token]:
    for item in items:
        if isinstance(item, Group):
            yield from flattened([*item.head, item.opener, *item.items, item.closer])
        else:
            yield item


def is_value(item: Item) -> bool:
    return item.type in _VALUES


def is_sign(item: Item, *signs: str) -> bool:
    return isinstance(item, Token) and item.value in signs


def bracket(parts: Sequence[Sequence[Item]], at: int | None, pair: str = "()") -> Group:
    """The parts in brackets, with commas between them."""
    items = [item for part in parts for item in (Token("SEPARATOR", ",", at), *part)][1:]
    return Group([], Token("OPEN", pair[0], at), items, Token("CLOSE", pair[1], at))


def applied(name: str, arguments: Sequence[Sequence[Item]], at: int | None) -> Group:
    group = bracket(arguments, at)
    group.head = [Token("FUNCTION", name, at)]
    return group


def split(items: Iterable[Item], *signs: str) -> list[list[Item]]:
    parts: list[list[Item]] = [[]]
    for item in items:
        if is_sign(item, *signs):
            parts.append([])
        else:
            parts[-1].append(item)
    return parts

"""A formula in pieces, `a if c else b`, which becomes the call `cases(a, (c), b)`, and what that call means."""

from collections.abc import Callable, Sequence

from sympy import Expr, S
from sympy.core.symbol import Str

from exercises.checker.read.groups import Item, applied, bracket, is_sign
from exercises.checker.read.syntax import Node
from exercises.checker.wording import InvalidAnswer
from exercises.maths.nodes import Holds, add, divide, multiply

MOST_PIECES = 12
_HOW = "Write pieces as in `1 - x if x < 1 else 0`."
_INTERVALS = {"[]": "≤≤", "()": "<<"}
_OPPOSITE = dict(zip("<≤>≥=≠", "≥>≤<≠=", strict=True))


def with_cases(items: list[Item]) -> list[Item]:
    while (first := next((place for place, item in enumerate(items) if _is_word(item)), None)) is not None:
        start = first - (first > 0 and _is_comma(items[first - 1]))
        while start and not _is_comma(items[start - 1]) and items[start - 1].type != "RELATION":
            start -= 1
        pending = items[start:][::-1]
        items = [*items[:start], applied("cases", _arguments(pending), items[start].start_pos), *pending[::-1]]
    return items


def _is_word(item: Item) -> bool:
    return item.type in ("IF", "ELSE")


def _is_comma(item: Item) -> bool:
    return is_sign(item, ",", ";")


def _arguments(pending: list[Item]) -> list[list[Item]]:
    """Takes each value and its condition off the end of `pending`, and a last value that has none."""

    def taken(ends: Callable[[Item], bool]) -> list[Item]:
        run = []
        while pending and not ends(pending[-1]):
            run.append(pending.pop())
        return run

    def joint() -> set[str]:
        return {item.type for item in taken(lambda item: not (_is_word(item) or _is_comma(item)))}

    at = pending[-1].start_pos
    arguments: list[list[Item]] = []
    is_last = False
    while pending or is_last:
        value = taken(lambda item: _is_word(item) or _is_comma(item) or item.type == "RELATION")
        goes_on = any(map(_is_word, pending[-2:] if pending and _is_comma(pending[-1]) else pending[-1:]))
        words = joint() if goes_on else set()
        if value and arguments and ("ELSE" in words or (is_last and not words)):
            return [*arguments, value]
        condition = taken(lambda item: _is_word(item) or _is_comma(item))
        if not value or "IF" not in words or not condition or len(arguments) >= 2 * MOST_PIECES:
            raise InvalidAnswer(f"{_HOW} There may be {MOST_PIECES} at most." if value and condition else _HOW, at)
        arguments += [value, [bracket([condition], condition[0].start_pos)]]
        is_last = "ELSE" in joint()
    return arguments


def condition_of(node: Node, value: Callable[[Node], Expr]) -> Expr:
    """1 where comparisons joined by `and` and `or` hold, and 0 elsewhere."""
    node = node.bare
    if node.kind == "relation" and "∈" not in node.text:
        return Holds(Str(node.text), *map(value, node.args))
    if node.text == "∈" and (span := node.args[1]).text in _INTERVALS and span.bare.text == ",":
        low, high = span.bare.args
        return Holds(Str(_INTERVALS[span.text]), *map(value, (low, node.args[0], high)))
    if node.kind != "items" or not set(node.text) <= set("&∨"):
        raise InvalidAnswer(f"A condition needs a comparison. {_HOW}", node.at)
    alternatives: list[list[Expr]] = []
    for word, part in zip("∨" + node.text, node.args, strict=True):
        alternatives += [[]] * (word == "∨")
        alternatives[-1].append(condition_of(part, value))
    return Holds(Str(">"), add(*[multiply(*each) for each in alternatives]), S.Zero)


def in_pieces(conditions: Sequence[Expr], *values: Expr) -> Expr:
    """The value of the first piece whose condition holds. With no last piece for the rest, there is none there."""
    failed = [_failed(condition) for condition in conditions]
    guards = [[*failed[:place], *conditions[place : place + 1]] for place in range(len(values))]
    whole = add(*[multiply(*guard, value) for guard, value in zip(guards, values, strict=True)])
    return whole if len(values) > len(conditions) else divide(whole, add(*[multiply(*guard) for guard in guards]))


def _failed(condition: Expr) -> Expr:
    signs, *sides = condition.args
    return Holds(Str(_OPPOSITE[signs.name]), *sides) if len(sides) == 2 else Holds(Str("="), condition, S.Zero)

"""Sets match piece by piece, with ends and members compared as numbers."""

from collections.abc import Sequence
from functools import cmp_to_key
from itertools import compress

from exercises.checker.compare.numbers import INFINITE, Places, is_close, order_of, value_of
from exercises.checker.read.sets import Span
from exercises.checker.wording import InvalidAnswer


def merged(spans: Sequence[Span]) -> list[Span]:
    """The same set as separate pieces, in ascending order."""
    pieces: list[Span] = []
    for span in sorted(map(_checked, spans), key=cmp_to_key(_by_start)):
        if is_point(span) and not (span.low_closed and span.high_closed):
            continue
        gap = order_of(span.low, pieces[-1].high) if pieces else 1
        if gap > 0 or (gap == 0 and not (span.low_closed or pieces[-1].high_closed)):
            pieces.append(span)
        elif (order_of(span.high, pieces[-1].high), span.high_closed) > (0, False):
            pieces[-1] = pieces[-1]._replace(high=span.high, high_closed=span.high_closed)
    return pieces


def _by_start(one: Span, other: Span) -> int:
    return order_of(one.low, other.low) or other.low_closed - one.low_closed


def _checked(span: Span) -> Span:
    finite = [end not in INFINITE for end in (span.low, span.high)]
    for end in compress((span.low, span.high), finite):
        value_of(end)  # raises if it has none
    if order_of(span.low, span.high) > 0:
        raise InvalidAnswer("An interval runs from its lower end to its upper end. Join separate pieces with `or`.")
    return span._replace(low_closed=span.low_closed and finite[0], high_closed=span.high_closed and finite[1])


def is_point(span: Span) -> bool:
    return span.low is span.high or order_of(span.low, span.high) == 0


def same_ends(response: Span, key: Span, places: Places) -> bool:
    return is_close(response.low, key.low, places) and is_close(response.high, key.high, places)


def same_piece(response: Span, key: Span, places: Places) -> bool:
    is_alike = response[2:] == key[2:] and (is_point(response) or not is_point(key))
    return is_alike and same_ends(response, key, places)


def same_set(response: Sequence[Span], key: Sequence[Span], places: Places) -> bool:
    """Whether typed spans make the same set. Two close members may round to one value, if it is given twice."""
    mine, right = merged(response), merged(key)
    if not len(mine) <= len(right) <= len(response):
        return False
    alike = [[same_piece(piece, other, places) for other in right] for piece in mine]
    return all(map(any, alike)) and all(map(any, zip(*alike, strict=True))) and bool(mine) == bool(right)


def is_member(response: Span, key: Sequence[Span], places: Places) -> bool:
    """Whether `response` is one point of the key, or the rounding of an end that belongs to it."""
    point = response.low
    return is_point(response) and any(
        order_of(piece.low, point) < 0 < order_of(piece.high, point)
        or (piece.low_closed and is_close(point, piece.low, places))
        or (piece.high_closed and is_close(point, piece.high, places))
        for piece in key
    )

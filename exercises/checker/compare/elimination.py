"""Determinants and inverses by Gaussian elimination, in exact numbers or in intervals."""

from collections.abc import Sequence
from math import isqrt

from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from exercises.maths.arithmetic import ONE, ZERO, Arithmetic, Ball, Gap, Number, Value, bits_of, sign_of

_MOST_EFFORT_AT_ONCE = 100_000


class _Unsure(Exception):
    """An entry could not be told from zero."""


def determinant(arithmetic: Arithmetic, entries: Sequence[Number]) -> Value:
    """That of a square matrix, whose entries are given row by row."""
    size = isqrt(len(entries))
    try:
        return _eliminate(arithmetic, [list(entries[start : start + size]) for start in range(0, size * size, size)])
    except _Unsure:
        return Gap.UNKNOWN


def inverse(arithmetic: Arithmetic, entries: Sequence[Number]) -> tuple[Number, ...] | Gap:
    """The entries of the inverse, row by row. A singular matrix is a pole."""
    size = isqrt(len(entries))
    rows = [
        [*entries[row * size : (row + 1) * size], *[ONE if column == row else ZERO for column in range(size)]]
        for row in range(size)
    ]
    try:
        is_regular = sign_of(_eliminate(arithmetic, rows))
    except _Unsure:
        return Gap.UNKNOWN
    return tuple(entry for row in rows for entry in row[size:]) if is_regular else Gap.POLE


def pseudoinverse(arithmetic: Arithmetic, entries: Sequence[Number], height: int) -> tuple[Number, ...] | Gap:
    """That of a matrix of any rank, from its rank factorisation. Only exact entries show the rank."""
    width = len(entries) // height
    if Ball in map(type, entries):
        return Gap.UNKNOWN
    effort = (4 + (max(map(bits_of, entries)) * min(height, width) >> 7)) * height * width * (height + width)
    arithmetic.effort += effort
    if effort > _MOST_EFFORT_AT_ONCE:
        return Gap.UNKNOWN
    matrix = DomainMatrix.from_list_flat(list(entries), (height, width), QQ)
    reduced, pivots = matrix.rref()
    if not pivots:
        return (ZERO,) * len(entries)
    left, right = matrix.extract(range(height), pivots).transpose(), reduced[: len(pivots), :].transpose()
    return tuple((right * (left * matrix * right).inv() * left).to_list_flat())


def _eliminate(arithmetic: Arithmetic, rows: list[list[Number]]) -> Number:
    """Gives the determinant of the square on the left, and leaves to its right what its inverse makes of the rest."""
    pivots = []
    arithmetic.effort += 3 * len(rows) ** 2 * len(rows[0])
    for place in range(len(rows)):
        found = next((row for row in range(place, len(rows)) if sign_of(rows[row][place])), None)
        if found is None:
            return ZERO
        rows[place], rows[found] = rows[found], rows[place]
        lead, later = rows[place], range(place + 1, len(rows[0]))
        pivots.append(lead[place] if found == place else arithmetic.negate(lead[place]))
        scale = _sure(arithmetic.power(lead[place], -ONE, odd_roots=False))
        for column in later:
            lead[column] = _sure(arithmetic.multiply([lead[column], scale]))
        for row in rows:
            if row is not lead and sign_of(row[place]):
                factor = arithmetic.negate(row[place])
                for column in (column for column in later if sign_of(lead[column])):
                    row[column] = _sure(
                        arithmetic.add([row[column], _sure(arithmetic.multiply([factor, lead[column]]))])
                    )
    return _sure(arithmetic.multiply(pivots))


def _sure(value: Value) -> Number:
    if type(value) is Gap:
        raise _Unsure
    return value

"""Gaussian elimination, on gmpy2's numbers."""

from collections.abc import Iterable, Sequence
from math import gcd, lcm
from operator import mul

from gmpy2 import mpq

Row = Sequence[mpq]
ZERO = mpq(0)


def inner(left: Iterable[mpq], right: Iterable[mpq]) -> mpq:
    return sum(map(mul, left, right), ZERO)


def combine(amounts: Row, rows: Sequence[Row], width: int) -> list[mpq]:
    """The sum of the rows, each times its amount."""
    return [inner(amounts, column) for column in zip(*rows, strict=True)] if rows else [ZERO] * width


def moved(start: Row, amount: mpq, direction: Row) -> list[mpq]:
    return [entry + amount * step for entry, step in zip(start, direction, strict=True)]


def echelon(rows: Iterable[Row]) -> dict[int, Row]:
    """The reduced row echelon form without its zero rows, by each row's leading column."""
    reduced: dict[int, Row] = {}
    for row in rows:
        for column, other in reduced.items():
            if row[column]:
                row = moved(row, -row[column], other)
        if (lead := next((column for column, entry in enumerate(row) if entry), None)) is not None:
            row = [entry / row[lead] for entry in row]
            reduced = {column: moved(other, -other[lead], row) for column, other in reduced.items()} | {lead: row}
            if len(reduced) == len(row):
                break
    return reduced


def solve(rows: Sequence[Row], targets: Row, width: int) -> list[mpq] | None:
    """A solution of the equations with every free unknown at 0, or None if they conflict."""
    reduced = echelon([*row, target] for row, target in zip(rows, targets, strict=True))
    return None if width in reduced else [reduced[j][width] if j in reduced else ZERO for j in range(width)]


def null_space(rows: Iterable[Row], width: int) -> list[list[mpq]]:
    """A basis of the vectors that are orthogonal to every row, each with its first non-zero entry positive."""
    reduced = echelon(rows)
    basis = (
        [-reduced[j][free] if j in reduced else mpq(j == free) for j in range(width)]
        for free in range(width)
        if free not in reduced
    )
    return [whole(vector if next(filter(None, vector)) > 0 else [-entry for entry in vector]) for vector in basis]


def whole(direction: Row) -> list[mpq]:
    """The same direction in coprime whole numbers."""
    scale = mpq(lcm(*(entry.denominator for entry in direction)), gcd(*(entry.numerator for entry in direction)))
    return [entry * scale for entry in direction]


def without(vector: Row, lines: Sequence[Row]) -> list[mpq]:
    """What is left of the vector once its projection onto the lines is taken away."""
    amounts = solve([[inner(a, b) for b in lines] for a in lines], [inner(a, vector) for a in lines], len(lines))
    assert amounts is not None
    return moved(vector, -1, combine(amounts, lines, len(vector)))

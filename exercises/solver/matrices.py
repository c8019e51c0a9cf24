"""Exact linear algebra on small matrices. A matrix is a sequence of rows; fractions come out."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from gmpy2 import mpq

from exercises.maths.numbers import Number, fraction
from exercises.solver.linear import elimination
from exercises.solver.linear.elimination import inner

Vector = tuple[Fraction, ...]
Matrix = tuple[Vector, ...]
Rows = Sequence[Sequence[Number]]


def transpose(matrix: Rows) -> Matrix:
    return tuple(tuple(map(Fraction, column)) for column in zip(*matrix, strict=True))


def product(left: Rows, right: Rows) -> Matrix:
    if len(left[0]) != len(right):
        raise ValueError(f"A matrix with {len(left[0])} columns cannot multiply one with {len(right)} rows.")
    columns = _exact(zip(*right, strict=True))
    return tuple(as_vector(inner(row, column) for column in columns) for row in _exact(left))


def apply(matrix: Rows, vector: Sequence[Number]) -> Vector:
    return tuple(entry for (entry,) in product(matrix, [[entry] for entry in vector]))


def gram(matrix: Rows) -> Matrix:
    """XᵀX."""
    return product(list(zip(*matrix, strict=True)), matrix)


def determinant(matrix: Rows) -> Fraction:
    rows, result = _exact(_square(matrix)), mpq(1)
    for column in range(len(rows)):
        if (lead := next((index for index, row in enumerate(rows) if row[column]), None)) is None:
            return Fraction(0)
        top = rows.pop(lead)
        result *= top[column] * (-1) ** lead
        rows = [elimination.moved(row, -row[column] / top[column], top) for row in rows]
    return fraction(result)


def inverse(matrix: Rows) -> Matrix:
    size = len(_square(matrix))
    reduced = elimination.echelon(_exact([*row, *(int(i == j) for j in range(size))] for i, row in enumerate(matrix)))
    if max(reduced) >= size:
        raise ValueError("The matrix has no inverse.")
    return tuple(as_vector(reduced[column][size:]) for column in range(size))


def rank(matrix: Rows) -> int:
    return len(elimination.echelon(_exact(matrix)))


def null_space(matrix: Rows) -> Matrix:
    """A basis of the v with Av = 0, in coprime whole numbers."""
    return tuple(map(as_vector, elimination.null_space(_exact(matrix), len(matrix[0]))))


def solve(matrix: Rows, targets: Sequence[Number]) -> Vector | None:
    """A solution of Av = b with every free unknown at 0, or None if there is none."""
    found = elimination.solve(_exact(matrix), list(map(mpq, targets)), len(matrix[0]))
    return None if found is None else as_vector(found)


def least_squares(design: Rows, y: Sequence[Number]) -> Vector:
    """A solution of the normal equations with every free weight at 0."""
    *columns, readings = _exact([*zip(*design, strict=True), y])
    products = [[inner(left, right) for right in columns] for left in columns]
    found = elimination.solve(products, [inner(column, readings) for column in columns], len(columns))
    assert found is not None  # the normal equations never conflict
    return as_vector(found)


def as_vector(entries: Iterable[mpq]) -> Vector:
    return tuple(map(fraction, entries))


def _exact(rows: Iterable[Sequence[Number]]) -> list[list[mpq]]:
    return [list(map(mpq, row)) for row in rows]


def _square(matrix: Rows) -> Rows:
    if any(len(row) != len(matrix) for row in matrix):
        raise ValueError("The matrix must be square.")
    return matrix

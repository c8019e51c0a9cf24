"""Vectors and matrices of a program's slots, and the steps that make one from others."""

from collections.abc import Sequence

from exercises.checker.compare.program import Program, Variable
from exercises.checker.read.domains import Domain, Shaped

Rows = Sequence[Sequence[int]]


def variables(program: Program, name: str, domain: Domain | Shaped, rows: int, columns: int) -> Rows:
    """A declared vector or matrix. Its entries are numbered row by row, and a symmetric one has only the upper ones."""
    program.budget.spend(rows * columns)
    is_symmetric = isinstance(domain, Shaped) and domain.is_symmetric
    of_entries = domain if isinstance(domain, Domain) else Domain.DATA

    def variable(row: int, column: int) -> int:
        row, column = sorted((row, column)) if is_symmetric else (row, column)
        return program.variable(Variable(name, of_entries, row * columns + column + 1))

    return [[variable(row, column) for column in range(columns)] for row in range(rows)]


def diagonal(program: Program, entries: Sequence[int]) -> Rows:
    zero = program.constant(0)
    return [[entry if row == column else zero for column in range(len(entries))] for row, entry in enumerate(entries)]


def total(program: Program, terms: Sequence[Rows]) -> Rows:
    program.budget.spend(len(terms) * len(terms[0]) * len(terms[0][0]))
    return [[program.apply("add", *slots) for slots in zip(*rows, strict=True)] for rows in zip(*terms, strict=True)]


def scaled(program: Program, factor: int, rows: Rows) -> Rows:
    program.budget.spend(len(rows) * len(rows[0]))
    return [[program.apply("multiply", factor, slot) for slot in row] for row in rows]


def product(program: Program, left: Rows, right: Rows) -> Rows:
    program.budget.spend(2 * len(left) * len(right) * len(right[0]))
    columns, two = list(zip(*right, strict=True)), program.constant(2)

    def times(one: int, other: int) -> int:  # a square is known not to be negative, which spares a search for kinks
        return program.power(one, two) if one == other else program.apply("multiply", one, other)

    return [[program.apply("add", *map(times, row, column)) for column in columns] for row in left]


def inverse(program: Program, rows: Rows) -> Rows:
    return _picked(program, program.apply("inverse", *entries(rows)), len(rows), len(rows))


def pseudoinverse(program: Program, rows: Rows) -> Rows:
    return _picked(program, program.apply("pseudoinverse", *entries(rows), detail=len(rows)), len(rows[0]), len(rows))


def _picked(program: Program, whole: int, height: int, width: int) -> Rows:
    return [[program.apply("pick", whole, detail=i * width + j) for j in range(width)] for i in range(height)]


def entries(rows: Rows) -> list[int]:
    return [slot for row in rows for slot in row]

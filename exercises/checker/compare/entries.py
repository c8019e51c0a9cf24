"""A written-out vector or matrix is the key if each of its entries is."""

from collections.abc import Callable, Iterator

from sympy import Expr

from exercises.maths.arrays import rows_of, shape_of, transposed

Place = tuple[int, int]  # a row and a column, from 1


def paired(response: Expr, key: Expr) -> Iterator[tuple[Place, Expr, Expr]]:
    """Each place in the key, with the response's entry and the key's. A vector may lie the other way."""
    rows = rows_of(response if shape_of(response) == shape_of(key) else transposed(response))
    for row, (mine, right) in enumerate(zip(rows, rows_of(key), strict=True), 1):
        yield from (((row, column), *pair) for column, pair in enumerate(zip(mine, right, strict=True), 1))


def wrong_places(response: Expr, key: Expr, is_same: Callable[[Expr, Expr], bool]) -> tuple[Place, ...]:
    return tuple(place for place, mine, right in paired(response, key) if not is_same(mine, right))

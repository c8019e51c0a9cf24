"""The nodes of a formula in vectors and matrices, and ways to join them unevaluated. Callers see that shapes fit.

An array is never an argument of SymPy's `Add`, `Mul` or `Pow`, and one of 1 × 1 is always turned into a number.
"""

from functools import cache, cached_property

from sympy import Dummy, Expr, Integer, S

from exercises.maths.nodes import SIZE, Element, Inert, add, multiply, negate, subtract

Shape = tuple[Expr, Expr]  # rows and columns: each a whole number, `SIZE` or a `Size`

NUMBER: Shape = (S.One, S.One)
EACH = Dummy("each", integer=True)


class Size(Dummy):  # type: ignore[misc]
    """A letter, other than `n`, that stands for every size."""


@cache
def size_named(name: str) -> Expr:
    if name.isdigit():
        return Integer(name)
    return SIZE if name == "n" else Size(name, integer=True, positive=True)


class Array(Inert):
    """A vector or a matrix."""

    @property
    def shape(self) -> Shape:
        return shape_of(self.args[-1])


class Named(Array):
    """A declared one: `(symbol, rows, columns)`."""

    @property
    def shape(self) -> Shape:
        return self.args[1], self.args[2]


class Filled(Array):
    """The same number throughout: `(number, rows, columns)`."""

    shape = Named.shape


class Identity(Array):
    """`(size,)`."""

    @property
    def shape(self) -> Shape:
        return self.args[0], self.args[0]


class Grid(Array):
    """Written out: `(columns, *entries)`, row by row."""

    @property
    def shape(self) -> Shape:
        return Integer((len(self.args) - 1) // self.args[0].p), self.args[0]


class Entrywise(Array):
    """A column with one formula for all its entries: `(body, size)`. In the body, the position is `EACH`."""

    @property
    def shape(self) -> Shape:
        return self.args[1], S.One


class Diagonal(Array):
    """The matrix with a column down its diagonal: `(column,)`."""

    @property
    def shape(self) -> Shape:
        size, _ = shape_of(self.args[0])
        return size, size


class Transposed(Array):
    @property
    def shape(self) -> Shape:
        rows, columns = shape_of(self.args[0])
        return columns, rows


class Product(Array):
    """A product of matrices, in order."""

    @cached_property
    def shape(self) -> Shape:
        return shape_of(self.args[0])[0], shape_of(self.args[-1])[1]


class Inverse(Array):
    """`(matrix,)`."""


class Pseudoinverse(Array):
    """Moore and Penrose's, which every matrix has: `(matrix,)`."""

    shape = Transposed.shape


class Total(Array):
    """A sum of arrays of one shape."""


class Scaled(Array):
    """`(number, array)`."""


class Entry(Inert):
    """One number of an array: `(array, row, column)`, from 1."""


class Trace(Inert):
    """`(matrix,)`."""


class Determinant(Inert):
    """`(matrix,)`."""


def shape_of(value: Expr) -> Shape:
    return value.shape if isinstance(value, Array) else NUMBER


def scaled(factor: Expr, value: Expr) -> Expr:
    if isinstance(value, Scaled):
        return Scaled(multiply(factor, value.args[0]), value.args[1])
    return Scaled(factor, value) if isinstance(value, Array) else multiply(factor, value)


def negated(value: Expr) -> Expr:
    return scaled(S.NegativeOne, value) if isinstance(value, Array) else negate(value)


def total(*terms: Expr) -> Expr:
    return Total(*terms) if isinstance(terms[0], Array) else add(*terms)


def difference(left: Expr, right: Expr) -> Expr:
    """Either side may be the number 0, whatever the shape of the other."""
    if not isinstance(right, Array):
        return subtract(left, right)
    return negated(right) if left is S.Zero else Total(left, negated(right))


def transposed(value: Expr) -> Expr:
    if isinstance(value, Transposed):
        return value.args[0]
    return Transposed(value) if isinstance(value, Array) else value


def product(left: Expr, right: Expr) -> Expr:
    if not isinstance(left, Array):
        return scaled(left, right)
    if not isinstance(right, Array):
        return scaled(right, left)
    joined = Product(*(left.args if isinstance(left, Product) else [left]), right)
    return Entry(joined, S.One, S.One) if joined.shape == NUMBER else joined


def entry(value: Expr, row: Expr, column: Expr = S.One) -> Expr:
    """One entry, as plainly as it can be had. A number is its own every entry."""
    match value:
        case Named() if value.shape[1] is S.One:
            return Element(value.args[0], row)
        case Filled():
            return value.args[0]
        case Grid() if row.is_Integer and column.is_Integer:
            return value.args[(row.p - 1) * value.args[0].p + column.p]
        case Entrywise():
            return value.args[0] if row is EACH else _at(value.args[0], row)
        case Transposed():
            return entry(value.args[0], column, row)
        case Total():
            return add(*[entry(term, row, column) for term in value.args])
        case Scaled():
            return multiply(value.args[0], entry(value.args[1], row, column))
        case Array():
            return Entry(value, row, column)
    return value


def rows_of(value: Expr) -> list[list[Expr]]:
    """The entries of an array whose sizes are numbers. A number has one."""
    rows, columns = (list(map(Integer, range(1, size + 1))) for size in shape_of(value))
    return [[entry(value, row, column) for column in columns] for row in rows]


def _at(body: Expr, position: Expr) -> Expr:
    if body is EACH:
        return position
    if isinstance(body, Array) or not body.args:  # an array inside has its own `EACH`
        return body
    args = [_at(arg, position) for arg in body.args]
    if all(new is old for new, old in zip(args, body.args, strict=True)):
        return body
    return body.func(*args) if isinstance(body, Inert) else body.func(*args, evaluate=False)

"""The functions of linear algebra, as they are read. Each checks the shapes of its arguments."""

from collections.abc import Callable

from sympy import Expr, Integer, S
from sympy.core.symbol import Str

from exercises.checker.read.domains import LARGEST_SIZE
from exercises.checker.read.shapes import Shapes, is_column, is_row
from exercises.checker.read.syntax import Node
from exercises.checker.read.vocabulary import FILLERS, Vocabulary
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.arrays import (
    Array,
    Determinant,
    Diagonal,
    Filled,
    Grid,
    Identity,
    Inverse,
    Pseudoinverse,
    Size,
    Trace,
    entry,
    product,
    shape_of,
    transposed,
)
from exercises.maths.functions import call
from exercises.maths.nodes import SIZE, Over, invert, power


def filler(name: str, size: Expr) -> Expr:
    return Identity(size) if name == "eye" else Filled(S.One if name == "ones" else S.Zero, size, S.One)


def squared_norm(shapes: Shapes, node: Node, value: Expr, order: Expr | str | None = None) -> Expr:
    if S.One not in shape_of(value):
        if order != "F":
            advice = "For the Frobenius norm write `‖…‖_F`."
            raise InvalidAnswer(f"This is {shapes.of(value)}, and a matrix has several norms. {advice}", node.at)
        return Trace(shapes.times(transposed(value), value, node))
    column = _upright(value)
    return shapes.times(transposed(column), column, node)


def norm(shapes: Shapes, node: Node, value: Expr, order: Expr | str | None, index: Expr) -> Expr:
    """`order` is a number, `F` or `inf`. `index` is free for a sum over the entries."""
    if not isinstance(value, Array):
        return call("abs", value)
    if order in (None, "F", 2) or S.One not in value.shape:
        return power(squared_norm(shapes, node, value, order), S.Half)
    size, each = _upright(value).shape[0], call("abs", entry(_upright(value), index))
    if order in ("inf", 1):
        return Over(Str("sum" if order == 1 else "max"), each, index, S.One, size)
    if order == 0:
        return Over(Str("sum"), call("sign", each), index, S.One, size)
    return power(Over(Str("sum"), power(each, order), index, S.One, size), invert(order))


def position_in(size: Expr, position: Expr, node: Node) -> Expr:
    if position.is_Integer and (position < 1 or (size.is_Integer and position > size)):
        last = f" to {size}" if size.is_Integer else ""
        raise InvalidAnswer(f"There is no entry {position}: entries are counted from 1{last}.", node.at)
    return position


def _upright(value: Expr) -> Expr:
    return transposed(value) if is_row(value) else value


def _inverse(shapes: Shapes, node: Node, value: Expr) -> Expr:
    return Inverse(shapes.square(value, "an inverse", node)) if isinstance(value, Array) else invert(value)


def _pseudoinverse(shapes: Shapes, node: Node, value: Expr) -> Expr:
    if S.One in shape_of(value):  # of which `^+` may be the positive part
        raise InvalidAnswer(f"A pseudoinverse is taken of a matrix, and this is {shapes.of(value)}.", node.at)
    return Pseudoinverse(value)


def _of_square(number: type[Expr], needs: str) -> Callable[[Shapes, Node, Expr], Expr]:
    return lambda shapes, node, value: number(shapes.square(value, needs, node)) if isinstance(value, Array) else value


def _dot(shapes: Shapes, node: Node, left: Expr, right: Expr) -> Expr:
    are_rows = is_row(left) and is_row(right)
    return shapes.dotted(transposed(left), transposed(right), node) if are_rows else shapes.dotted(left, right, node)


def _inner(shapes: Shapes, node: Node, left: Expr, right: Expr) -> Expr:
    return shapes.dotted(_vector(shapes, node, left), _vector(shapes, node, right), node)


def _vector(shapes: Shapes, node: Node, value: Expr) -> Expr:
    if not is_column(column := _upright(value)):
        raise InvalidAnswer(f"A vector is needed here, and this is {shapes.of(value)}.", node.at)
    return column


def _length(shapes: Shapes, node: Node, value: Expr, axis: int = 0) -> Expr:
    if not isinstance(value, Array):
        raise InvalidAnswer("A number has no length.", node.at)
    return shapes.settled(value.shape[axis])


def _sized(_: Shapes, node: Node, size: Expr) -> Expr:
    if not (size is SIZE or isinstance(size, Size) or (size.is_Integer and Integer(2) <= size <= LARGEST_SIZE)):
        raise InvalidAnswer(f"A size is one of the question's, or a number from 2 to {LARGEST_SIZE}.", node.at)
    return filler(node.text, size)


# For each, how many arguments it takes and what it makes of them.
OPERATIONS: dict[str, tuple[int, Callable[..., Expr]]] = {
    "transpose": (1, lambda _, __, value: transposed(value)),
    "inv": (1, _inverse),
    "det": (1, _of_square(Determinant, "a determinant")),
    "trace": (1, _of_square(Trace, "a trace")),
    "dot": (2, _dot),
    "inner": (2, _inner),
    "outer": (2, lambda shapes, node, u, v: product(_vector(shapes, node, u), transposed(_vector(shapes, node, v)))),
    "solve": (2, lambda shapes, node, left, right: shapes.times(_inverse(shapes, node, left), right, node)),
    "pinv": (1, _pseudoinverse),
    "lstsq": (2, lambda shapes, node, left, right: shapes.times(_pseudoinverse(shapes, node, left), right, node)),
    "diag": (1, lambda shapes, node, value: Diagonal(_vector(shapes, node, value))),
    "column": (1, _vector),
    "len": (1, _length),
    "ncol": (1, lambda shapes, node, value: _length(shapes, node, value, 1)),
    **dict.fromkeys(FILLERS.values(), (1, _sized)),
}


def operation(shapes: Shapes, node: Node, arguments: list[Expr]) -> Expr:
    count, apply = OPERATIONS[node.text]
    if node.text == "diag" and len(arguments) > 1 and not any(isinstance(each, Array) for each in arguments):
        arguments = [Grid(S.One, *arguments)]
    if len(arguments) != count:
        raise InvalidAnswer(f"{code(node.text)} takes {'one value' if count == 1 else 'two values'}.", node.at)
    is_of_number = node.text == "transpose" and not isinstance(arguments[0], Array)  # a prime may mean a derivative
    if is_of_number and not any(is_vector_notation(part) or "·" in part.text for part in node.args[0].walk()):
        raise InvalidAnswer("This is a number, and only a vector or a matrix has a transpose.", node.at)
    return apply(shapes, node, *arguments)


def stray_array(tree: Node, vocabulary: Vocabulary) -> str:
    """Why a vector in this tree is more likely a slip of notation, or "" if it was meant as one."""
    if vocabulary.arrays or any(is_vector_notation(node) for node in tree.walk()):
        return ""
    if tree.has("grid"):
        return "Give one answer, not a list. A decimal takes a point, as in `1.5`."
    series = next((node.text for node in tree.walk() if node.kind == "series"), "y")
    return f"{code(series)} is a whole series. Use it as in {code(f'mean({series})')} or {code(f'sum({series}_i)')}."


def is_vector_notation(node: Node) -> bool:
    """Whether this node, by itself, is written only of vectors and matrices."""
    if node.kind == "call":
        return node.text == "norm" or (node.text in OPERATIONS and node.text not in ("len", "ncol"))
    return (node.kind == "constant" and node.text in FILLERS) or (node.kind == "product" and "@" in node.text)

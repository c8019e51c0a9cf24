"""What sums and statistics range over and mean: their indices, their conditions and their formulas."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sympy import Dummy, Expr, Integer, S, Symbol

from exercises.checker.read import linear
from exercises.checker.read.shapes import Shapes, is_row
from exercises.checker.read.syntax import NOTHING, Node
from exercises.checker.read.vocabulary import OF_DATA, Vocabulary
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.arrays import Array, entry, transposed
from exercises.maths.nodes import divide, multiply, power, subtract


@dataclass
class Scope:
    name: str  # the letter that it binds, or "" if it has none
    index: Symbol
    bodies: list[Node]
    is_used: bool = False
    sizes: list[Expr] = field(default_factory=list)  # of what its index runs along


def term(body: Expr, scope: Scope, node: Node, shapes: Shapes, vocabulary: Vocabulary) -> Expr:
    """What a sum adds up. A vector gives one entry to each term."""
    if not isinstance(body, Array):
        is_idle = not scope.is_used and node.text in ("sum", "prod") and node.args[1] is NOTHING
        if is_idle and any(map(linear.is_vector_notation, node.walk())) and not node.has("element"):
            raise InvalidAnswer(f"What is inside {code(node.text)} is one number already. Leave it out.", node.at)
        return body
    if S.One not in body.shape or (scope.is_used and vocabulary.arrays):
        raise InvalidAnswer(
            f"What is inside {code(node.text)} is {shapes.of(body)}. Name its entries, as in `w_j`.",
            node.at,
        )
    column = transposed(body) if is_row(body) else body
    scope.sizes.append(column.shape[0])
    return entry(column, scope.index)


def implied_index(bodies: list[Node], outer: Sequence[Scope]) -> str:
    """The index of a sum that names none: one of its own in preference to one that an outer sum has."""
    taken = {scope.name for scope in outer}
    direct = {letter for body in bodies for letter in _indices(body, nested=False)}
    if direct:
        return max(direct - taken or direct)
    # As in sum(sum(x_i y_j)): the inner sum has two indices to choose from, so this one takes the first.
    shared = {letter for body in bodies for letter in _indices(body, nested=True)}
    return min(shared - taken, default="")


def _indices(node: Node, *, nested: bool) -> Iterator[str]:
    """The indices used directly in `node`, or with `nested` those that the sums inside it leave unbound."""
    is_over_data = node.kind == "sum_sign" or (
        node.kind == "call" and node.text in OF_DATA and (node.text not in ("min", "max") or len(node.arguments) == 1)
    )
    if node.kind == "index":
        yield node.text
    elif not is_over_data:
        for arg in node.args:
            yield from _indices(arg, nested=nested)
    elif nested:
        inside = set(_indices(node.args[0], nested=True))
        limits = node.arguments[1:2] if node.kind == "call" and len(node.arguments) == 4 else node.args[1:2]
        named = [part.text for limit in limits for part in limit.walk() if part.kind == "index"]
        yield from inside - {named[0] if named else max(inside, default="")}


@lru_cache
def index_at(depth: int) -> Symbol:
    return Dummy(f"i{depth}", integer=True)


def counted(body: Node, lower: Node) -> tuple[list[Node], Node]:
    if (body.kind, body.text) == ("items", ":"):  # #{i : y_i < h}
        lower, body = body.args
    if body.kind != "relation":
        raise InvalidAnswer("A count needs a comparison, as in `count(y_i < h)`.", body.at)
    return [body], lower


def restricted(body: Node, lower: Node) -> tuple[list[Node], Node]:
    """Turns a condition under the sign, as in `sum_{y_i < h}`, into a factor that is 1 or 0."""
    condition = lower.bare
    if (condition.kind, condition.text) == ("items", ":"):
        index, condition = condition.args
    elif condition.kind == "relation" and (condition.text != "=" or condition.args[0].args):
        index = NOTHING
    else:
        return [body], lower
    if condition.kind != "relation":
        raise InvalidAnswer("A condition needs a comparison, as in `sum_{y_i < h}`.", condition.at)
    return [Node("product", "*", (Node("bracket", "[]", (condition,), condition.at), body), body.at)], index


def statistic(name: str, values: Sequence[Expr], over: Callable[[str, Expr], Expr], size: Expr) -> Expr:
    def mean(value: Expr) -> Expr:
        return divide(over("sum", value), size)

    def centred(value: Expr) -> Expr:
        return subtract(value, mean(value))

    def variance(value: Expr) -> Expr:
        return mean(power(centred(value), Integer(2)))

    match name:
        case "mean" | "bar":
            return mean(values[0])
        case "var":
            return variance(values[0])
        case "sd":
            return power(variance(values[0]), S.Half)
        case "cov":
            return mean(multiply(*map(centred, values)))
        case "corr":
            spreads = [power(variance(value), S.Half) for value in values]
            return divide(statistic("cov", values, over, size), multiply(*spreads))
    return over("sum" if name == "count" else name, values[0])

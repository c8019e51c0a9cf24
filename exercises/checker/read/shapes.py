"""Joins numbers, vectors and matrices where their shapes fit, and says why not where they do not."""

from collections.abc import Callable, Sequence

from sympy import Expr, S

from exercises.checker.budget import Undecided
from exercises.checker.read.syntax import Node
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.arrays import (
    EACH,
    NUMBER,
    Array,
    Entrywise,
    Identity,
    Inverse,
    Product,
    Shape,
    Total,
    entry,
    product,
    shape_of,
    size_named,
    transposed,
)
from exercises.maths.nodes import add, invert, multiply, power

HIGHEST_POWER = 20
LARGEST_VALUE = 5000  # nodes, with each repeat of a part counted
Dot = Callable[[Expr, Expr], Expr]


class Misfit(InvalidAnswer):
    """Shapes that do not fit."""


def is_open(size: Expr) -> bool:
    """Whether it is the size of an `I` or a `ones` that its place has not settled."""
    return bool(size.is_Dummy and size.name.startswith("?"))


def is_column(value: Expr) -> bool:
    return isinstance(value, Array) and value.shape[1] is S.One


def is_row(value: Expr) -> bool:
    return isinstance(value, Array) and value.shape[0] is S.One


def written(shape: Shape) -> str:
    """A shape in Markdown, to follow "is"."""
    if shape == NUMBER:
        return "a number"
    if any(map(is_open, shape)):
        return "a column" if shape[1] is S.One else "a row" if shape[0] is S.One else "a matrix"
    return code(" × ".join(size.name if size.is_Dummy else str(size) for size in shape))


class Shapes:
    """The operations on arrays in one formula. It learns from them what size each `I` and `ones` has."""

    def __init__(self, dot: Dot) -> None:
        self._dot = dot
        self._settled: dict[Expr, Expr] = {}
        self._counts: dict[int, tuple[Expr, int]] = {}
        self.opened: list[Expr] = []
        self.in_sum = False  # where vectors go entry by entry

    def bounded(self, value: Expr) -> Expr:
        """Powers, norms and pieces repeat what is inside them, so nesting them can make a vast value."""
        if self._count(value) > LARGEST_VALUE:
            raise Undecided
        return value

    def _count(self, value: Expr) -> int:
        if id(value) not in self._counts:  # to compare values would take as long as to walk them
            self._counts[id(value)] = value, 1 + sum(map(self._count, value.args))
        return self._counts[id(value)][1]

    def open_size(self) -> Expr:
        self.opened.append(size_named(f"?{len(self.opened)}"))
        return self.settled(self.opened[-1])

    def settled(self, size: Expr) -> Expr:
        while size in self._settled:
            size = self._settled[size]
        return size

    def agree(self, one: Expr, other: Expr) -> bool:
        """Whether two sizes are the same. An open one is made so."""
        one, other = sorted(map(self.settled, (one, other)), key=is_open)
        if one != other and is_open(other) and one is not S.One:
            self._settled[other] = one
            return True
        return bool(one == other)

    def alike(self, one: Shape, other: Shape) -> bool:
        return all(map(self.agree, one, other))

    def of(self, value: Expr) -> str:
        rows, columns = map(self.settled, shape_of(value))
        return written((rows, columns))

    def square(self, value: Expr, needs: str, node: Node) -> Expr:
        if not self.agree(*shape_of(value)):
            raise Misfit(f"Only a square matrix has {needs}, and this is {self.of(value)}.", node.at)
        return value

    def entrywise(self, formula: Callable[..., Expr], operands: Sequence[Expr], node: Node) -> Expr:
        """A formula in numbers, applied to each entry of the operands that are vectors."""
        if not (vectors := [operand for operand in operands if isinstance(operand, Array)]):
            return formula(*operands)
        first, *others = vectors
        if not (is_column(first) or is_row(first)):
            raise Misfit(f"This takes a number or a vector, and not what is {self.of(first)}.", node.at)
        for other in others:
            if not self.alike(first.shape, other.shape):
                shapes = f"{self.of(first)} and {self.of(other)}"
                raise Misfit(f"Entries cannot be paired between shapes {shapes}.", node.at)
        turned = transposed if is_row(first) else lambda value: value
        body = formula(*[entry(turned(operand), EACH) for operand in operands])
        return self.bounded(turned(Entrywise(body, shape_of(turned(first))[0])))

    def sum(self, terms: Sequence[Expr], node: Node) -> Expr:
        first, *others = [term for term in terms if isinstance(term, Array)]
        for term, part in zip(terms, node.args, strict=True):
            if isinstance(term, Array) and not self.alike(first.shape, term.shape):
                raise Misfit(f"What is {self.of(first)} cannot be added to what is {self.of(term)}.", part.at)
        if all(isinstance(term, Array) or term is S.Zero for term in terms):
            return Total(first, *others)
        if self.in_sum and S.One in first.shape:
            return self.entrywise(add, terms, node)
        mend = "`ones`" if S.One in first.shape else "`I`"
        raise Misfit(
            f"A number cannot be added to what is {self.of(first)}. Multiply it by {mend} if you mean that.", node.at
        )

    def product(self, factors: Sequence[Expr], node: Node, *, goes_by_entry: bool) -> Expr:
        """From left to right. After `·` or `@`, a column on the left lies down as a row if it needs to."""
        result, is_dotted = factors[0], False
        for operator, factor, part in zip(node.text, factors[1:], node.args[1:], strict=True):
            is_entrywise = goes_by_entry and operator != "@"
            is_dotted = is_column(result) and (is_dotted or operator in "·@")
            if operator == "/":
                result = self.quotient(result, factor, part)
            elif operator == "⊙" or (is_entrywise and is_column(result) and is_column(factor)):
                result = self.entrywise(multiply, [result, factor], part)
            elif is_dotted and isinstance(factor, Array) and not is_row(factor):
                result = self.dotted(result, factor, part)
            else:
                result = self.times(result, factor, part)
        return result

    def times(self, left: Expr, right: Expr, node: Node) -> Expr:
        if not (isinstance(left, Array) and isinstance(right, Array)):
            return product(left, right)
        if self.agree(left.shape[1], right.shape[0]):
            is_dot = is_row(left) and is_column(right)
            return self.bounded(self._dot(transposed(left), right) if is_dot else product(left, right))
        fault = f"What is {self.of(left)} cannot be multiplied by what is {self.of(right)}."
        if self.settled(right.shape[1]) == self.settled(left.shape[0]):
            fault += " They fit the other way round: have you swapped the order?"
        elif self.settled(left.shape[0]) == self.settled(right.shape[0]):
            fault += " Is a transpose missing?"
        raise Misfit(fault, node.at)

    def dotted(self, left: Expr, right: Expr, node: Node) -> Expr:
        """NumPy's `dot`, in which a vector is a row or a column as its place needs."""
        if not (is_column(left) and isinstance(right, Array)) or is_row(right):
            return self.times(left, right, node)
        if not self.agree(left.shape[0], right.shape[0]):
            shapes = f"what is {self.of(left)} and what is {self.of(right)}"
            raise Misfit(f"There is no dot product of {shapes}.", node.at)
        return transposed(self.times(transposed(left), right, node))

    def quotient(self, above: Expr, below: Expr, node: Node) -> Expr:
        if not isinstance(below, Array):
            return product(above, invert(below))
        if self.in_sum and S.One in below.shape:
            return self.entrywise(lambda top, bottom: multiply(top, invert(bottom)), [above, below], node)
        advice = "Put brackets round all of the divisor." if S.One in below.shape else "Multiply by an inverse."
        raise Misfit(f"Only a number can divide, and this is {self.of(below)}. {advice}", node.at)

    def power(self, base: Expr, exponent: Expr, node: Node) -> Expr:
        if not isinstance(base, Array) or (self.in_sum and S.One in base.shape):
            return self.entrywise(power, [base, exponent], node)
        if S.One in base.shape:
            advice = "For its squared length write `norm(…)^2`, and for its entries use a sum."
            raise Misfit(f"This is {self.of(base)}, and a vector has no powers. {advice}", node.at)
        self.square(base, "an inverse" if exponent is S.NegativeOne else "powers", node)
        if not exponent.is_Integer or abs(exponent) > HIGHEST_POWER:
            raise Misfit(f"The power of a matrix must be a whole number, up to {HIGHEST_POWER}.", node.at)
        factors = [Inverse(base) if exponent < 0 else base] * abs(exponent.p) or [Identity(base.shape[0])]
        return self.bounded(Product(*factors)) if len(factors) > 1 else factors[0]

"""The nodes of a formula that SymPy lacks or would evaluate on sight, and ways to join nodes unevaluated."""

from sympy import Add, Dummy, Expr, Mul, Pow, S

SIZE = Dummy("n", integer=True, positive=True)


class Inert(Expr):  # type: ignore[misc]
    is_commutative = True


class Element(Inert):
    """One reading: `(series, position)`."""


class Holds(Inert):
    """1 where a chain of comparisons holds and 0 elsewhere: `(relations, *sides)`."""


class Least(Inert):
    """The least of its arguments."""


class Greatest(Inert):
    """The greatest of its arguments."""


class Over(Inert):
    """An operation on all the values of a body: `(operation, body, index, first, last)`.

    The operation is `sum`, `prod`, `min`, `max` or `median`.
    """


def distinct_nodes(*expressions: Expr) -> set[Expr]:
    nodes, pending = set(), list(expressions)
    while pending:
        if (node := pending.pop()) not in nodes:
            nodes.add(node)
            pending.extend(node.args)
    return nodes


def add(*terms: Expr) -> Expr:
    return Add(*terms, evaluate=False)


def multiply(*factors: Expr) -> Expr:
    return Mul(*factors, evaluate=False)


def power(base: Expr, exponent: Expr) -> Expr:
    return Pow(base, exponent, evaluate=False)


def negate(value: Expr) -> Expr:
    return -value if value.is_Rational else multiply(S.NegativeOne, value)


def invert(value: Expr) -> Expr:
    return power(value, S.NegativeOne)


def subtract(left: Expr, right: Expr) -> Expr:
    return left if right is S.Zero else add(left, negate(right))


def divide(above: Expr, below: Expr) -> Expr:
    return multiply(above, invert(below))

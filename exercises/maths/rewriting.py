"""Walks unevaluated formulas and makes new ones from them. SymPy's own calls would evaluate the result."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from sympy import Expr

from exercises.maths.arrays import Named
from exercises.maths.nodes import Element, Inert, multiply


def walk(node: Expr) -> Iterator[Expr]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.args))


def rebuilt(node: Expr, args: Sequence[Expr]) -> Expr:
    if all(new is old for new, old in zip(args, node.args, strict=True)):
        return node
    return node.func(*args) if isinstance(node, Inert) else node.func(*args, evaluate=False)


def rewritten(node: Expr, rule: Callable[[Expr], Expr | None]) -> Expr:
    """With the outermost parts for which `rule` gives something replaced by that."""
    new = rule(node)
    return rebuilt(node, [rewritten(arg, rule) for arg in node.args]) if new is None else new


def replaced(node: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """With values in place of parts, all at once. The name of a series is no part."""
    return rewritten(node, lambda part: values.get(part, part if type(part) in (Element, Named) else None))


def terms_of(node: Expr) -> list[Expr]:
    """What it adds up, with brackets and their signs taken off."""
    if node.is_Add:
        return [term for arg in node.args for term in terms_of(arg)]
    if node.is_Mul and len(node.args) == 2 and node.args[0].is_Rational and node.args[1].is_Add:
        return [multiply(node.args[0], term) for term in terms_of(node.args[1])]
    return [node]

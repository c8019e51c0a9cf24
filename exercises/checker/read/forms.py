"""The forms that a part can require. Each looks at how the answer is written, never at its value."""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import StrEnum

from exercises.checker.read.syntax import VARYING, Node

_MULTILINEAR = ("transpose", "dot", "inner", "outer", "trace")


class Form(StrEnum):
    EXPANDED = "expanded"
    COMPLETED_SQUARE = "completed-square"
    NO_SUM = "no-sum"
    PLAIN_NUMBER = "plain-number"


def form_fault(tree: Node, form: Form | None) -> str:
    """What to do to reach the form, or "" if the answer has it."""
    if form is None:
        return ""
    has_form, advice = _RULES[form]
    return "" if has_form(tree) else advice


def _factors(node: Node) -> Iterator[tuple[Node, bool]]:
    """Each factor of a term, and whether it divides."""
    node = node.bare
    if node.kind in ("signed", "product", "fraction"):
        operators = {"signed": "", "fraction": "/"}.get(node.kind, node.text)
        for operator, arg in zip("*" + operators, node.args, strict=True):
            yield from ((factor, divides != (operator == "/")) for factor, divides in _factors(arg))
    else:
        yield node, False


def _is_expanded(node: Node) -> bool:
    node = node.bare
    if node.kind in ("sum", "relation", "grid"):
        return all(map(_is_one_term if node.kind == "sum" else _is_expanded, node.args))
    return _is_one_term(node)


def _is_one_term(node: Node) -> bool:
    for factor, divides in _factors(node):
        if divides or not factor.has(*VARYING):
            continue
        if factor.kind == "sum":
            return False
        if factor.kind == "call" and factor.text in _MULTILINEAR and not all(map(_is_one_term, factor.arguments)):
            return False
        is_sum_sign = factor.kind in ("call", "sum_sign") and factor.text in ("sum", "mean", "bar")
        is_whole_power = factor.kind == "power" and factor.args[1].bare.kind == "number"
        if (is_sum_sign or is_whole_power) and not _is_one_term(factor.args[0]):
            return False
        base = factor.args[0] if is_whole_power else factor
        if is_whole_power and base.text == "||" and not _is_one_term(base.args[0]):
            return False
        if is_whole_power and (base.kind, base.text) == ("call", "norm") and not _is_one_term(base.arguments[0]):
            return False
    return True


def _linear_parts(node: Node) -> Iterator[Node]:
    """What the expression adds up and scales."""
    for factor, divides in _factors(node):
        if not divides and factor.kind == "sum":
            for term in factor.args:
                yield from _linear_parts(term)
        elif not divides:
            yield factor


def _is_completed_square(tree: Node) -> bool:
    if tree.kind == "relation":
        tree = tree._replace(kind="sum")
    uses = Counter(node.text for node in tree.walk() if node.kind == "symbol")
    for part in _linear_parts(tree):
        if part.kind == "power" and part.args[1].bare.text == "2":
            base = part.args[0].bare
            # A lone a^2 completes nothing while another letter is still spread over several terms.
            is_shifted = base.has("sum") or max(uses.values(), default=0) == 1
            if is_shifted and any(inner.kind == "symbol" and uses[inner.text] == 1 for inner in _linear_parts(base)):
                return True
    return False


def _has_no_sum(tree: Node) -> bool:
    return not any(
        node.text in ("sum", "prod") or (node.text in ("mean", "bar") and node.has("symbol"))
        for node in tree.walk()
        if node.kind in ("call", "sum_sign")
    )


def _is_plain_number(node: Node) -> bool:
    if node.kind == "call" and node.text == "transpose":
        return _is_plain_number(node.args[0])
    if node.kind in ("items", "relation", "between", "grid") or node.is_group:  # the members and ends of a set
        return all(arg.kind == "symbol" or _is_plain_number(arg) for arg in node.args)
    if node.kind == "signed":
        return _is_plain_number(node.args[0])
    if node.kind == "fraction" or (node.kind, node.text) == ("product", "/"):
        return all(len(parts := list(_factors(arg))) == 1 and parts[0][0].text.isdigit() for arg in node.args)
    if node.kind == "product" and len(node.args) == 2 and node.text != "/" and node.args[1].kind == "power":
        digits, (ten, exponent) = node.args[0], node.args[1].args  # scientific notation
        return ten.text == "10" and _is_plain_number(digits) and _is_plain_number(exponent)
    return node.kind in ("number", "word")


_RULES: dict[Form, tuple[Callable[[Node], bool], str]] = {
    Form.EXPANDED: (_is_expanded, "This part asks for the expanded form: multiply out every bracket."),
    Form.COMPLETED_SQUARE: (
        _is_completed_square,
        "This part asks for a completed square, `a(x - b)^2 + c`, with the variable in one place only.",
    ),
    Form.NO_SUM: (_has_no_sum, "This part asks for a formula with no sum left. Use statistics such as `ybar`."),
    Form.PLAIN_NUMBER: (
        _is_plain_number,
        "This part asks for a plain number, such as `1.25` or `5/4`: finish the arithmetic.",
    ),
}

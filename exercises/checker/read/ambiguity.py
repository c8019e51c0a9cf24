"""Refuses what people read in two ways, and shows both. Guessing could cost the student an attempt."""

import re
from collections.abc import Collection

from exercises.checker.read.spelling import BREAK
from exercises.checker.read.syntax import BESIDE, NOTHING, VARYING, Node
from exercises.checker.read.vocabulary import FILLERS
from exercises.checker.wording import InvalidAnswer, code

_NAMES = (*VARYING, "constant")
_ROOTS = ("sqrt", "cbrt", "root")
_SLOPES = {("sd", "sd"), ("cov", "var"), ("sum", "sum")}


def refuse_ambiguity(tree: Node, text: str, arrays: Collection[str] = ()) -> None:
    for node in tree.walk():
        if node.kind == "product":
            for place in range(len(node.text)):
                _check_neighbours(node, place, text, arrays)
        elif node.kind == "power":
            _check_power(*node.args)
        elif node.kind == "call" and node.args[0].kind == "power" and node.args[0].args[0].kind == "bracket":
            base, exponent = map(plain, node.args[0].args)
            raise _either(node, f"{node.text}({base}^{exponent})", f"({node.text}({base}))^{exponent}")
        elif node.kind == "sum_sign" and _index_may_be_subscript(node, text):
            index, *rest = map(plain, node.args[0].args)
            raise _either(node, f"{node.text}_{index} {' '.join(rest)}", plain(node))
        elif node.kind == "sum_sign" and node.text == "prod" and _has_loose_end(node.args[0]):
            raise _where_it_ends(node)
        elif node.kind == "call" and node.args[0].kind == "sum_sign" and _has_loose_end(node.args[0].args[0]):
            raise _where_it_ends(node.args[0])


def plain(node: Node) -> str:
    """The tree as plain text, for quoting."""
    parts = [plain(arg) for arg in node.args]
    match node.kind:
        case "items" | "relation" | "sum" | "product":
            gap = "" if node.kind == "product" else " "
            return parts[0] + "".join(
                f"{gap}{sign}{gap}{part}" for sign, part in zip(node.text, parts[1:], strict=True)
            )
        case "bracket":
            return "".join(parts).join("()" if node.text == "{}" else node.text)
        case "power":
            return "^".join(parts)
        case "fraction":
            return "({}/{})".format(*parts)
        case "element":
            return f"{node.text}_{parts[0]}"
        case "statistic":
            name, *series = node.text.split()
            return f"{name}({', '.join(series)})"
        case "grid":
            rows = [", ".join(parts[start : start + int(node.text)]) for start in range(0, len(parts), int(node.text))]
            return f"[{', '.join(rows)}]" if node.text == "1" else f"[[{'], ['.join(rows)}]]"
        case "call" if _is_transpose(node) and len(node.arguments) == 1:
            (operand,) = node.arguments
            return f"{parts[0] if operand.args and not operand.is_group else parts[0][1:-1]}^T"
        case "call" | "sum_sign":
            return node.text + (parts[0] if node.args[0].is_group else f"({parts[0]})")
    return node.text + "".join(parts)


def _either(node: Node, first: str, second: str) -> InvalidAnswer:
    return InvalidAnswer(f"This could mean {code(first)} or {code(second)}. Write the one you mean.", node.at)


def _where_it_ends(sign: Node) -> InvalidAnswer:
    body = sign.args[0]
    head = body._replace(text=body.text[:-1], args=body.args[:-1])
    return _either(sign, plain(sign), f"{sign.text}({plain(head)}){body.text[-1]}{plain(body.args[-1])}")


def _check_power(base: Node, exponent: Node) -> None:
    if base.kind == "call" and base.text == "sum":
        operand, power = plain(base.args[0]), plain(exponent)
        raise _either(base, f"sum({operand}^{power})", f"(sum{operand})^{power}")


def _check_neighbours(product: Node, place: int, text: str, arrays: Collection[str]) -> None:
    operator, left, right = product.text[place], _unsigned(product.args[place]), product.args[place + 1]
    spaced = text[: right.at].rstrip(BREAK)[-1:].isspace()
    if operator == "/" and _unsigned(right).kind == "sum_sign" and _has_loose_end(_unsigned(right).args[0]):
        raise _where_it_ends(_unsigned(right))
    if operator == BESIDE and left.kind == "number":
        _check_after_number(product, place)
    if operator in (BESIDE, "/") and _argument_may_go_on(left, operator, right, spaced):
        inside, after = plain(left.args[0]), f"{operator}{plain(right)}"
        raise _either(left, f"{left.text}({inside}{after})", f"{left.text}({inside}){after.replace(' ', '*', 1)}")
    if left.kind == "power" and _exponent_may_go_on(left, operator, right, spaced):
        base, exponent, after = *map(plain, left.args), f"{operator}{plain(right)}"
        raise _either(left, f"{base}^({exponent}{after})", f"({base}^{exponent}){after}")
    follows_divisor = operator == BESIDE and product.text[place - 1 : place] == "/"
    if follows_divisor and not _scales(product, place, spaced, arrays) and _divisor_may_go_on(product, place, spaced):
        above, below, after = map(plain, product.args[place - 1 : place + 2])
        raise _either(product.args[place - 1], f"({above}/{below}) {after}", f"{above}/({below} {after})")


def _unsigned(node: Node) -> Node:
    return _unsigned(node.args[0]) if node.kind == "signed" else node


def _head(node: Node) -> Node:
    return node.args[0] if node.kind == "power" else node


def _check_after_number(product: Node, place: int) -> None:
    left, right = product.args[place : place + 2]
    whole = plain(left)
    if right.kind == "fraction" and all(part.bare.text.isdigit() for part in (_unsigned(left), *right.args)):
        part = "/".join(arg.bare.text for arg in right.args)
    elif right.kind == "number" and product.text[place + 1 : place + 2] == "/":
        part = f"{right.text}/{plain(product.args[place + 2])}"
    elif _head(right).kind == "number":
        advice = "Put a sign between them, or remove the space."
        raise InvalidAnswer(f"{code(whole)} and {code(plain(right))} stand side by side. {advice}", left.at)
    else:
        return
    raise _either(left, f"{whole} + {part}", f"{whole} * {part}")


def _argument_may_go_on(left: Node, operator: str, right: Node, spaced: bool) -> bool:
    """Whether a bare argument could reach further: in `ln 2x` and `ln y/h`, but not `ln x ln y` or `√3/2`."""
    if left.kind != "call" or left.args[0].kind == "bracket":
        return False
    if operator == "/":
        return left.text not in _ROOTS
    if left.text in _ROOTS and left.args[0].kind == "number" and (spaced or _head(right).kind == "bracket"):
        return False
    return _head(right).kind not in ("call", "sum_sign") or _is_transpose(_head(right))


def _exponent_may_go_on(power: Node, operator: str, right: Node, spaced: bool) -> bool:
    """Whether an exponent could reach further: in `x^1/2` and `e^2x`, but not `x^2/4` or `w^2x`."""
    base, exponent = power.args[0], _unsigned(power.args[1])
    if exponent.kind not in ("number", *_NAMES):
        return operator == BESIDE and _is_transpose(exponent)
    if operator == "/":
        return power.args[1].text == "1" or (base.text == "e" and exponent.kind != "number" and right.kind == "number")
    is_exponential = base.kind == "number" or base.text == "e" or exponent.kind != "number"
    return operator == BESIDE and not spaced and is_exponential and right.kind in _NAMES


def _is_transpose(node: Node) -> bool:
    return (node.kind, node.text) == ("call", "transpose")


def _is_simple(divisor: Node) -> bool:
    return divisor.kind in ("number", "size", "symbol") or divisor.is_group or divisor.text == "len"


def _scales(product: Node, place: int, spaced: bool, arrays: Collection[str]) -> bool:
    """Whether a quotient stands before a vector, a matrix or a norm, as in `2/n X^T e` and `1/2‖w‖^2`."""
    above, below, after = _unsigned(product.args[place - 1]), product.args[place], _head(product.args[place + 1])
    if _head(below).text == "norm":  # x·y/‖x‖² x
        return after.kind == "series" and place + 2 == len(product.args)
    if not _is_simple(below):
        return False
    if (after.kind, after.text) == ("call", "norm"):
        return above.kind == "number" or below.is_group
    operand = after.args[0].bare if _is_transpose(after) else after
    if operand.text in arrays and operand.kind in ("symbol", "series"):
        return spaced or below.is_group or operand.kind == "symbol"
    return (_is_transpose(after) and operand.kind == "sum") or (spaced and operand.text in FILLERS)


def _divisor_may_go_on(product: Node, place: int, spaced: bool) -> bool:
    """Whether a divisor could reach further: in `1/2n` and `a/b c`, but not `1/n sum(y)` or `15/2 w`."""
    above, below, after = _unsigned(product.args[place - 1]), product.args[place], _head(product.args[place + 1])
    is_simple = _is_simple(below)
    is_slope = (above.text.partition(" ")[0], below.text.partition(" ")[0]) in _SLOPES
    if is_slope and spaced and (after.kind in ("bracket", "symbol") or after.text.startswith("mean")):
        return False  # ybar - r sd(y)/sd(x) xbar
    if after.kind == "sum_sign" or (after.kind == "call" and after.text in ("sum", "prod", "count")):
        return not is_simple and _head(below).kind not in _NAMES
    if after.kind == "bracket":
        if below.kind in _NAMES:  # 1/n(n - 1)
            return bool(re.match(rf".{re.escape(plain(below))} [-+] [0-9]+.$", plain(after)))
        return not is_simple or (below.bare.kind == "sum" and after.is_group and not spaced)
    if after.kind in ("call", "fraction"):
        return not (spaced and is_simple)
    return not (spaced and is_simple and (above.kind == "number" or below.is_group))


def _index_may_be_subscript(sign: Node, text: str) -> bool:
    """Whether it is like `Σi yi`, which is what a subscript becomes when it is pasted as plain text."""
    body, lower, _ = sign.args
    if lower is not NOTHING or body.kind != "product" or body.text[0] != BESIDE or body.args[0].kind != "index":
        return False
    return text[body.at - 1] in "ΣΠ"


def _has_loose_end(body: Node) -> bool:
    """Whether the last factor under a sign might be meant to stand outside it."""
    if body.kind != "product":
        return False
    last = body.args[-1]
    if last.kind == "sum_sign" or (last.kind == "call" and last.text in ("sum", "prod")):
        return last.args[1] is NOTHING or body.args[0].has("element", "series")
    return body.text[-1] != BESIDE and not last.has("element", "series", "index")

"""Writes out two shorthands of print as plain sum signs: `y_1 + … + y_n`, and one sign with two indices."""

from exercises.checker.read.syntax import BESIDE, NOTHING, Node
from exercises.checker.read.trees import outline
from exercises.checker.read.vocabulary import INDICES, OF_DATA
from exercises.checker.wording import InvalidAnswer

_JOINTS = {"sum": "+", "product": "*·" + BESIDE, "items": ","}
_HOW = "Leave the dots out. They can stand only for readings that follow a pattern, as in `y_1 + y_2 + ... + y_n`."


def written_out(tree: Node) -> Node:
    if not tree.has("sum_sign", "word"):
        return tree
    used = {node.text for node in tree.walk()}
    return _rewritten(tree, next((letter for letter in INDICES if letter not in used), ""), in_sum=False)


def _is_dots(node: Node) -> bool:
    return (node.kind, node.text) == ("word", "dots")


def _rewritten(node: Node, spare: str, *, in_sum: bool) -> Node:
    if _is_dots(node):
        raise InvalidAnswer(_HOW, node.at)
    if not node.args:
        return node
    while node.kind in _JOINTS and any(map(_is_dots, node.args)):
        node = _gathered(node, spare)
    if (node.kind, node.text) == ("sum_sign", "sum") and not in_sum:  # inside a sum, one index may be the outer's
        node = _doubled(node)
    in_sum = in_sum or (node.kind in ("sum_sign", "call") and node.text in OF_DATA)
    return node._replace(args=tuple(_rewritten(arg, spare, in_sum=in_sum) for arg in node.args))


def _gathered(node: Node, spare: str) -> Node:
    """Turns dots into a sign. The term after them is the pattern, and those before must be its first few."""
    dots = next(place for place, arg in enumerate(node.args) if _is_dots(arg))
    at, end = node.args[dots].at, dots + 2
    last = node.args[min(dots + 1, len(node.args) - 1)]
    index, size = Node("index", spare, (), at), Node("size", "n", (), at)
    pattern = _at_position(last, index)
    others = (*node.args[:dots], last)
    if not spare or pattern == last or any(_is_dots(part) for arg in others for part in arg.walk()):
        raise InvalidAnswer(_HOW, at)
    typed = [outline(arg) for arg in node.args[:dots]]
    expected = [outline(_at_position(last, Node("number", str(place + 1)))) for place in range(min(dots, 9))]
    start = next((dots - count for count in range(1, dots + 1) if typed[-count:] == expected[:count]), None)
    if start is None or not set(node.text[max(start - 1, 0) : end - 1]) <= set(_JOINTS[node.kind]):
        raise InvalidAnswer(_HOW, at)
    is_whole = (start, end) == (0, len(node.args))
    if node.kind == "items":  # as in mean(y_1, …, y_n)
        if not is_whole:
            raise InvalidAnswer(_HOW, at)
        return pattern
    first = Node("relation", "=", (index, Node("number", "1", (), at)), at)
    sign = Node("sum_sign", "sum" if node.kind == "sum" else "prod", (pattern, first, size), at)
    if is_whole:
        return sign
    return node._replace(
        text=node.text[:start] + node.text[end - 1 :], args=(*node.args[:start], sign, *node.args[end:])
    )


def _at_position(node: Node, position: Node) -> Node:
    """The node with `position` in place of the `n` of each `y_n`."""
    if node.kind == "element" and node.args[0].bare.kind == "size":
        return node._replace(args=(position,))
    return node._replace(args=tuple(_at_position(arg, position) for arg in node.args)) if node.args else node


def _doubled(sign: Node) -> Node:
    """Writes `sum_{i, j}`, `sum_{i, j = 1}^n` or `sum_{i < j}` as two sums."""
    body, lower, upper = sign.args[0], sign.args[1].bare, sign.args[2]
    indices = list({node.text: node for node in lower.walk() if node.kind == "index"}.values())
    if len(indices) != 2:
        return sign
    outer, inner = indices
    if lower.kind == "relation" and lower.text != "=" and upper.bare.kind in (NOTHING.kind, "size"):
        inner = Node("items", ":", (inner, lower), lower.at)
    elif lower.is_list and lower.args[0] == outer and len(lower.args) == 2 and lower.args[1].text in ("=", inner.text):
        inner = lower.args[1]
        outer = inner._replace(args=(outer, inner.args[1])) if inner.args else outer
    else:
        return sign
    return sign._replace(args=(sign._replace(args=(body, inner, upper)), outer, upper))

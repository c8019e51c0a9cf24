"""Looks into syntax trees, compares them, and makes new ones from them."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache

from exercises.checker.budget import charge
from exercises.checker.read.syntax import NOTHING, Node, branch

_PRODUCTS = ("product", "fraction")
_KEEP_BRACKETS = ("sum", "signed", "items", "relation")


@lru_cache(maxsize=1024)
def names_in(tree: Node) -> frozenset[str]:
    """The symbols and series that it uses, with `n` for the number of readings however that is written."""
    names = set()
    for node in tree.walk():
        if node.kind in ("symbol", "series", "element", "size"):
            names.add("n" if node.kind == "size" else node.text)
        elif node.kind == "statistic":
            names.update(node.text.split()[1:])
    return frozenset(names)


def members(tree: Node) -> list[Node]:
    """The entries of a list or a set, in the order given. Anything else is its own one member."""
    is_several = tree.kind in ("items", "grid") or tree.text == "{}"
    return [member for arg in tree.args for member in members(arg)] if is_several else [tree]


def outline(node: Node) -> Hashable:
    """Equal for two trees that are written alike, but for spelling: `a/b` is `\\frac{a}{b}`, and `|a|` is `abs(a)`."""
    if node.kind in _PRODUCTS:
        return _factors(node)
    if node.text == "||":
        node = Node("call", "abs", (*node.args, NOTHING, NOTHING))
    args = node.args if node.kind in _KEEP_BRACKETS else [arg.bare for arg in node.args]
    return "call" if node.kind == "sum_sign" else node.kind, node.text, *map(outline, args)


def _factors(node: Node) -> tuple[Hashable, ...]:
    if node.kind not in _PRODUCTS:
        return (outline(node),)
    signs = node.text.replace("·", "*") or "/"
    first, *others = (arg.bare if sign == "/" else arg for sign, arg in zip(signs[0] + signs, node.args, strict=True))
    return *_factors(first), *zip(signs, map(outline, others), strict=True)


def bracketed(node: Node) -> Node:
    return node if node.kind == "bracket" else branch("bracket", "()", (node,))


def mapped(node: Node, change: Callable[[Node], Node]) -> Node:
    """With each of its args changed. A leaf stays the same object, which is how a missing subscript is known."""
    charge(2)
    return branch(node.kind, node.text, [*map(change, node.args)], node.at) if node.args else node


def substituted(node: Node, values: Mapping[str, Node], parent: str = "bracket") -> Node:
    """With trees in place of names, in brackets where they need them. `n` is also the number of readings."""
    if node.kind == "element" and (array := values.get(node.text)):
        inside = node.args[0].bare
        operands = [bracketed(array), *(inside.args if inside.is_list else [inside])]
        return branch(
            "call", "entry", (bracketed(branch("items", "," * (len(operands) - 1), operands)), NOTHING, NOTHING)
        )
    if node.kind == "statistic" and any(name in values for name in node.text.split()[1:]):
        name, *series = node.text.split()
        operands = [values.get(each, Node("series", each)) for each in series]
        inside = branch("items", ",", operands) if len(operands) > 1 else operands[0]
        return branch("call", name, (branch("bracket", "()", (inside,)), NOTHING, NOTHING))
    if node.kind in ("symbol", "size", "series") and (new := values.get("n" if node.kind == "size" else node.text)):
        stands_alone = not new.args or parent in ("bracket", "fraction", "items", "relation", "grid")
        return new if stands_alone or (new.kind, parent) == ("product", "sum") else bracketed(new)
    return mapped(node, lambda arg: substituted(arg, values, node.kind))

"""The row of keys under a formula box, for what a phone's keyboard hides."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from exercises.checker.read.latex import latex
from exercises.checker.read.syntax import Node


class Key(NamedTuple):
    face: str  # LaTeX
    name: str  # for a screen reader, where the face is no name
    before: str  # what it types before the selection,
    after: str = ""  # and after it


RELATIONS = Key("=", "equals", " = "), Key(r"\le", "at most", " <= "), Key(r"\ge", "at least", " >= ")
_OPERATIONS = (
    Key("+", "plus", " + "),
    Key("-", "minus", " - "),
    Key(r"(\square)", "brackets", "(", ")"),
    Key(r"\square^2", "squared", "^2"),
    Key(r"\square^\square", "power", "^(", ")"),
    Key(r"\frac{\square}{\square}", "fraction", "(", ")/()"),
    Key(r"\sqrt{\square}", "square root", "sqrt(", ")"),
    Key(r"|\square|", "absolute value", "|", "|"),
)
_OF_VECTORS = Key(r"\square^\top", "transpose", "^T"), Key(r"\|\square\|", "norm", "norm(", ")")


def keypad(symbols: Mapping[str, str], size: str) -> Iterator[Key]:
    """The keys for a part's letters, and then for operations."""
    series = [name for name, domain in symbols.items() if "data" in domain]
    for name in symbols:
        if name in series:
            yield Key(f"{name_latex(name)}_i", "", f"{name}_i")
            yield Key(rf"\bar{{{name_latex(name)}}}", "", f"{name}bar")
        else:
            yield Key(name_latex(name), "", name)
    if series:
        yield from (Key(size, "", size), Key(r"\Sigma", "sum", "sum(", ")"))
    yield from _OPERATIONS
    yield from _OF_VECTORS if any("[" in domain for domain in symbols.values()) else ()


def name_latex(name: str) -> str:
    return latex(Node("symbol", name))

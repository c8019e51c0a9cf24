"""The losses that can be explored: those with names, and any that is typed."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from sympy import Expr

from exercises.checker.read import Kind, read, read_tree
from exercises.checker.read.latex import latex, serialise
from exercises.checker.read.syntax import NOTHING, Node, branch
from exercises.checker.read.trees import bracketed, mapped, names_in, substituted
from exercises.checker.read.vocabulary import symbols_of
from exercises.maths.nodes import Over
from exercises.maths.numbers import short_decimal
from exercises.solver.losses import SETTINGS


class Named(NamedTuple):
    title: str
    latex: str
    formula: str  # for curves and descent. A test holds it to the solver's own


LOSSES = {
    "squared": Named("Squared", "e^2", "e^2"),
    "absolute": Named("Absolute", "|e|", "abs(e)"),
    "huber": Named(
        "Huber",
        r"\tfrac12 e^2 \text{ within } \delta, \text{ then straight}",
        "(e^2/2) * [abs(e) <= {delta}] + {delta} * (abs(e) - {delta}/2) * [abs(e) > {delta}]",
    ),
    "pinball": Named("Pinball", r"\max(\tau e, (\tau - 1) e)", "abs(e)/2 + ({tau} - 1/2) * e"),
    "lp": Named("Power", "|e|^p", "(abs(e))^{p}"),
    "max": Named("Largest miss", r"\max_i |e_i|", "abs(e)"),
    "zero-one": Named("Zero–one", r"[e \ne 0]", "[e != 0]"),
}
TYPED, TYPED_TITLE = "typed", "Your loss"
SYMBOLS = {"p": "p", "tau": "τ", "delta": "δ"}
LONGEST_FORMULA = 200

_OWN = symbols_of(dict.fromkeys("yhx", "real"))
_MEANINGS = {"e": "y - h", "yhat": "h", "y_i": "y", "x_i": "x"}
_ALLOWED = symbols_of(dict.fromkeys([*"yhx", *_MEANINGS], "real"))


class Loss(NamedTuple):
    title: str
    latex: str
    for_solver: str  # a name, or a formula in y, h and x
    expression: Expr  # in the same, unevaluated


def named(name: str, settings: Mapping[str, Fraction]) -> Loss:
    title, shown, formula = LOSSES[name]
    if setting := SETTINGS.get(name):
        title += f", {SYMBOLS[setting]} = {short_decimal(settings[setting], 4)}"
        formula = formula.format_map({setting: f"({settings[setting]})"})
    return Loss(title, shown, name, typed(formula).expression)


def typed(text: str) -> Loss:
    """Reads a formula with the checker's reader, so it is never run. Raises a `ValueError` that says what is wrong."""
    if len(text) > LONGEST_FORMULA:
        raise ValueError(f"A loss may have {LONGEST_FORMULA} characters at most.")
    tree = _with_exponentials(read_tree(text, Kind.EXPRESSION, _ALLOWED))
    own = substituted(tree, {name: read_tree(meant, Kind.EXPRESSION, _OWN) for name, meant in _MEANINGS.items()})
    expression = read(own, Kind.EXPRESSION, _OWN).value
    if expression.has(Over):
        raise ValueError("Give the loss of one reading, with no sum. It is averaged for you.")
    if "h" not in names_in(own):
        raise ValueError("A loss must use the prediction `h` or the miss `e`.")
    return Loss(TYPED_TITLE, latex(tree), serialise(own), expression)


def _with_exponentials(node: Node) -> Node:
    """`e^2` is the miss squared, but `e^(-y h)` is an exponential."""
    node = mapped(node, _with_exponentials)
    if node.kind == "power" and node.args[0][:2] == ("symbol", "e") and names_in(node.args[1]):
        return branch("call", "exp", (bracketed(node.args[1]), NOTHING, NOTHING))
    return node

"""The parts that hold for any data: the risk, its slope, the condition and the closed form, with their mistakes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from exercises.authoring.loss.subject import Subject
from exercises.checker import Spec, check
from exercises.checker.read import Kind, read_tree
from exercises.checker.read.latex import serialise
from exercises.checker.read.syntax import NOTHING, Node
from exercises.checker.read.trees import bracketed, mapped, substituted
from exercises.checker.read.vocabulary import symbols_of
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import TextMistake, part
from exercises.questions.model import Part
from exercises.solver import Derivation
from exercises.verdicts import Verdict

PLAIN = "That belongs to plain squared loss. This loss is a different one."
_PLAIN_SLOPES = {
    "h": "2 (h - y_i)",
    "w": "2 x_i (w x_i - y_i)",
    "w0": "2 (w0 + w1 x_i - y_i)",
    "w1": "2 x_i (w0 + w1 x_i - y_i)",
}
_PLAIN_BEST = {
    "h": "mean(y)",
    "w": "sum(x_i y_i)/sum(x_i^2)",
    "w0": "mean(y) - mean(x) cov(x, y)/var(x)",
    "w1": "cov(x, y)/var(x)",
}
_LETTERS = symbols_of({"x": "data", "y": "data"} | dict.fromkeys(_PLAIN_BEST, "real"))


def symbol(parameter: str) -> str:
    """A parameter's name in LaTeX."""
    return re.sub(r"(\d)", r"_\1", parameter)


def risk_name(subject: Subject, mark: str = "") -> str:
    return f"R({', '.join(symbol(name) + mark for name in subject.parameters)})"


def part_id(subject: Subject, asked: str, parameter: str) -> str:
    return f"{asked}-{parameter}" if subject.model == "line" else asked


def formula_parts(subject: Subject, derivation: Derivation, domain: str) -> Iterator[Part]:
    if domain:
        symbols = subject.series | dict.fromkeys(subject.parameters, domain)
        slopes = {name: _slope_of(derivation, name) for name in subject.parameters}
        yield _risk(subject, symbols)
        if is_smooth(subject, derivation):
            yield from (_slope(subject, name, slope, symbols) for name, slope in slopes.items())
            yield from (_condition(subject, name, slopes[name], symbols, derivation) for name in slopes)
        elif "h" in slopes and not _jumps(subject) and "sign(" not in slopes["h"].replace("sign(h - y_i)", ""):
            # The checker can leave out kinks only where they lie at the readings.
            yield _slope(subject, "h", slopes["h"], symbols, off_data=True)
    for name, form in derivation.closed_form.items():
        prompt = f"Write the best ${symbol(name)}$ as a formula for any readings."
        prompt += "" if is_smooth(subject, derivation) else " Where several tie, take the one in the middle."
        fields = {"label": f"{symbol(name)}^*", "symbols": subject.series}
        yield _pruned(part_id(subject, "formula", name), "expression", prompt, form, wrong_forms(name, form), fields)


def is_smooth(subject: Subject, derivation: Derivation) -> bool:
    return not (_jumps(subject) or any("sign(" in _slope_of(derivation, name) for name in subject.parameters))


def wrong_forms(parameter: str, form: str) -> list[TextMistake]:
    """The likely mistakes in the closed form of a parameter. `form` is empty if there is none."""
    known = [("plain-loss", _PLAIN_BEST[parameter], PLAIN)]
    if "sum(" in form:
        inside = serialise(_sums_moved_inside(read_tree(form, Kind.EXPRESSION, _LETTERS)))
        known.append(common("constant-once", _with_one_for_n(form, Kind.EXPRESSION)))
        if not form.startswith(("log(", "exp(")):
            known.append(common("upside-down", f"1/({form})"))
        known.append(("sum-moved-inside", inside, "You added the readings up first. Work out each term, and then add."))
    return known


def _with_one_for_n(formula: str, syntax: Kind) -> str:
    return serialise(substituted(read_tree(formula, syntax, _LETTERS), {"n": Node("number", "1")}))


def _sums_moved_inside(node: Node) -> Node:
    """Turns each sum of a function of the readings into that function of their sums."""
    if node.kind == "element":
        return bracketed(Node("call", "sum", (bracketed(node), NOTHING, NOTHING)))
    is_sum = (node.kind, node.text) == ("call", "sum")
    return _sums_moved_inside(node.args[0]) if is_sum else mapped(node, _sums_moved_inside)


def _slope_of(derivation: Derivation, parameter: str) -> str:
    return next(step.formula for step in derivation.steps if step.name == f"dL/d{parameter}")


def _jumps(subject: Subject) -> bool:
    return any(node.kind == "relation" or (node.kind, node.text) == ("call", "sign") for node in subject.tree.walk())


def _risk(subject: Subject, symbols: dict[str, str]) -> Part:
    total = f"sum({subject.term()})"
    at_means = subject.term(x="x_bar", y="y_bar")
    known = [
        common("sum-for-mean", total),
        common("n-minus-one", f"1/(n - 1) {total}"),
        ("loss-of-mean", at_means, "That is the loss of the average reading. Take each reading's loss, then average."),
    ]
    prompt = "Write the average loss as a formula, with a sum over the readings."
    return _pruned(
        "risk", "expression", prompt, f"1/n {total}", known, {"label": risk_name(subject), "symbols": symbols}
    )


def _slope(subject: Subject, name: str, slope: str, symbols: dict[str, str], *, off_data: bool = False) -> Part:
    known = [
        common("sign", f"-1/n sum({slope})", hint="Check the derivative of what is inside each bracket."),
        common("sum-for-mean", f"sum({slope})", "the slope of the total loss"),
        ("plain-loss", f"1/n sum({_PLAIN_SLOPES[name]})", PLAIN),
    ]
    if any(node.kind == "power" and node.args[1].bare.text == "2" for node in subject.tree.walk()):
        known.append(common("two-lost", f"1/(2n) sum({slope})"))
    if name in ("w", "w1"):
        known.append(common("chain-factor-lost", f"1/n sum(({slope})/x_i)", hint=_chain_feedback(name)))
    prompt = f"Differentiate the average loss with respect to ${symbol(name)}$"
    prompt += ", at a point that is none of the readings." if off_data else "."
    fields = {"label": _slope_name(subject, name), "symbols": symbols, "off_data": off_data}
    return _pruned(part_id(subject, "slope", name), "expression", prompt, f"1/n sum({slope})", known, fields)


def _condition(subject: Subject, name: str, slope: str, symbols: dict[str, str], derivation: Derivation) -> Part:
    known = [("plain-loss", f"sum({_PLAIN_SLOPES[name]}) = 0", PLAIN)]
    if name in ("w", "w1"):
        known.append(common("chain-factor-lost", f"sum(({slope})/x_i) = 0", hint=_chain_feedback(name)))
    if gathered := [step.formula for step in derivation.steps if step.formula.endswith(" = 0")]:
        with suppress(ValueError):  # the checker may not read this step
            once = _with_one_for_n(gathered[subject.parameters.index(name)], Kind.EQUATION)
            known.append(common("constant-once", once))
    prompt = f"Write out the equation ${_slope_name(subject, name)} = 0$, which holds at the minimum."
    made = _pruned(
        part_id(subject, "condition", name), "equation", prompt, f"sum({slope}) = 0", known, {"symbols": symbols}
    )
    return {**made, "follows": [{"answer": f"<{part_id(subject, 'slope', name)}> = 0"}]}


def _slope_name(subject: Subject, name: str) -> str:
    return rf"\partial R/\partial {symbol(name)}" if subject.model == "line" else f"R'({name})"


def _chain_feedback(name: str) -> str:
    return f"The prediction changes $x_i$ times as fast as ${symbol(name)}$."


def _pruned(id: str, kind: str, prompt: str, key: str, known: Sequence[TextMistake], fields: dict[str, Any]) -> Part:
    """A part with only those mistakes that the checker tells apart from the key and from each other."""
    specs, kept = [Spec.of({**fields, "kind": kind, "key": key})], []
    for mistake in known:
        with suppress(ValueError):
            spec = Spec.of({**fields, "kind": kind, "key": mistake[1]})
            if all(check(other, mistake[1]).verdict == Verdict.INCORRECT for other in specs):
                specs.append(spec)
                kept.append(mistake)
    return part(id, kind, prompt, key, kept, **fields)

"""The functions that a template has beyond the checker's: `round`, and the solver's minimisers and minima."""

import re
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, Any

from exercises.checker.wording import code, listed
from exercises.maths.numbers import Rounded
from exercises.solver import Minimum, Problem, minimise
from exercises.solver.losses import PLAIN, SETTINGS

if TYPE_CHECKING:
    from exercises.authoring.template.scope import Scope

# Each function's model, and which of its parameters it gives, if not the least risk.
SOLVERS: dict[str, tuple[str, int | None]] = {
    "best_h": ("constant", 0),
    "best_w": ("origin", 0),
    "best_w0": ("line", 0),
    "best_w1": ("line", 1),
    "least_risk_h": ("constant", None),
    "least_risk_w": ("origin", None),
    "least_risk_line": ("line", None),
}
POWERS = [Fraction(halves, 2) for halves in range(2, 17)]
_MARK = re.compile(r"[][(){},]")
_CALL = re.compile(rf"(?<![A-Za-z_\\])({'|'.join([*SOLVERS, 'round'])})\s*\(")
_LOSS = re.compile(rf"({'|'.join(PLAIN)})|({'|'.join(SETTINGS)})\s*\((.+)\)")


def with_calls_evaluated(formula: str, scope: "Scope") -> tuple[str, dict[str, Fraction]]:
    """Prepares an author's formula for the checker: it gets a name in place of each call, and the names get values."""
    results: dict[str, Fraction] = {}
    while found := _CALL.search(formula):
        arguments, end = split_arguments(formula, found.end())
        name = f"result{len(results) + 1}"
        results[name] = _rounded(arguments, scope) if found[1] == "round" else _solved(found[1], arguments, scope)
        formula = f"{formula[: found.start()]}({name}){formula[end:]}"
    return formula, results


def all_minimisers(formula: str, scope: "Scope") -> Minimum | None:
    """Every best value, for the key of a set that is just a call of `best_h` or `best_w`."""
    if (found := _CALL.match(formula)) and found[1] in ("best_h", "best_w"):
        arguments, end = split_arguments(formula, found.end())
        if end == len(formula):
            return _minimum(found[1], arguments, scope)
    return None


def split_arguments(text: str, start: int) -> tuple[list[str], int]:
    """The arguments of a call whose bracket opens before `start`, and the place after its closing bracket."""
    arguments, depth = [], 0
    for mark in _MARK.finditer(text, start):
        if depth == 0 and mark[0] in ",)":
            arguments.append(text[start : mark.start()].strip())
            start = mark.end()
            if mark[0] == ")":
                return arguments, start
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
    raise ValueError("A bracket is not closed.")


def _rounded(arguments: list[str], scope: "Scope") -> Fraction:
    value, places, *others = [*map(scope.number, arguments), Fraction(0)]
    if len(others) > 1 or places not in range(9):
        raise ValueError("`round` takes a value and from 0 to 8 decimal places, as in `round(a/3, 2)`.")
    scale = 10 ** int(places)
    return Fraction(floor(abs(value) * scale + Fraction(1, 2)), scale) * (-1 if value < 0 else 1)


def _solved(function: str, arguments: list[str], scope: "Scope") -> Fraction:
    lowest, (_, place) = _minimum(function, arguments, scope), SOLVERS[function]
    found = {lowest.risk} if place is None else {best[place] for best in lowest.best}
    if len(found) > 1:
        raise ValueError(
            f"Several values are best, so {code(function)} is not one number. Ask for a set, or draw other data."
        )
    is_near = any(Rounded in map(type, scope.series[name]) for name in arguments[1:])
    return Rounded(found.pop()) if is_near else found.pop()


def _minimum(function: str, arguments: list[str], scope: "Scope") -> Minimum:
    model, (loss, *names) = SOLVERS[function][0], arguments
    wanted = ["y"] if model == "constant" else ["x", "y"]
    if len(names) != len(wanted) or not set(names) <= set(scope.series):
        example = code(f"{function}(absolute, {', '.join(wanted)})")
        raise ValueError(f"{code(function)} takes a loss and the names of datasets, as in {example}.")
    if not (named := _LOSS.fullmatch(loss)):
        losses = [*PLAIN, "pinball(0.75)", "huber(2)", "lp(3)"]
        raise ValueError(f"{code(loss)} is not a loss. The losses are like {listed(map(code, losses))}.")
    settings: dict[str, Any] = {SETTINGS[named[2]]: scope.number(named[3])} if named[2] else {}
    if settings.get("p", 1) not in POWERS:
        raise ValueError(f"The power of `lp` must be one of 1, 1.5, 2 and so on, up to {POWERS[-1]}.")
    scope.spend(scope.size * (1000 if "p" in settings else 100 if model == "line" else 20))
    *x, y = (scope.series[name] for name in names)
    return minimise(Problem(model, named[1] or named[2], y, x[0] if x else None, **settings))

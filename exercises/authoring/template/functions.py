"""The functions that a template has beyond the checker's: the author's own, `round` and the like, and the solver's."""

import re
from collections.abc import Callable, Collection
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, Any

from exercises.authoring.template.arrays import Matrix, Named, Vector, numbers_in
from exercises.authoring.template.own_functions import PRIMES, Function, repeated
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
LONGEST_FORMULA = 8000  # characters, once the author's functions are written out
_MINIMISERS = re.compile(r"(best_[hw])\s*\(")
_NUMBER = re.compile(r"-?\d{1,16}(?:\.\d{1,16})?")
_ENTRY = re.compile(r"\[(\d{1,2})\]")
_LOSS = re.compile(rf"({'|'.join(PLAIN)})|({'|'.join(SETTINGS)})\s*\((.+)\)")


def with_calls_evaluated(formula: str, scope: "Scope", letters: Collection[str]) -> tuple[str, dict[str, Named]]:
    """Prepares an author's formula for the checker: it gets a name in place of each call, and the names get values."""
    results: dict[str, Named] = {}

    def named(value: Named) -> str:
        results[name := f"result{len(results) + 1}"] = value
        return name

    names = {*SOLVERS, *_WORKED_OUT, *scope.functions} - {*letters, *scope.values}
    call = re.compile(rf"(?<![A-Za-z_\\])({'|'.join(sorted(names))})([{PRIMES}]{{0,3}})\s*\(")
    while found := call.search(formula):
        name, place = found[1], found.start()
        arguments, end = split_arguments(formula, found.end())
        if name in scope.functions:
            function = derived(name + found[2], scope)
            if found_entry := _ENTRY.match(formula, end):
                function, end = function.entry(int(found_entry[1]), scope), found_entry.end()
            if len(arguments) == 1 < len(function.letters):
                arguments = _entries(arguments[0], scope, named)
            arguments = [named(Fraction(each)) if _NUMBER.fullmatch(each) else each for each in arguments]
            text = function.applied(arguments, {*letters, *scope.values, *results})
        else:
            text = named(_solved(name, arguments, scope) if name in SOLVERS else _WORKED_OUT[name](arguments, scope))
        stands_alone = name in scope.functions and not place and formula[end:].strip()[:1] in ("", "=")
        formula = f"{formula[:place]}{text if stands_alone else f'({text})'}{formula[end:]}"
        scope.spend(len(text))
        if len(formula) > LONGEST_FORMULA:
            raise ValueError("With its functions written out this is too long. Make a value of a part of it.")
    return formula, results


def derived(name: str, scope: "Scope") -> Function:
    """The function that a name such as `f` or `f''` stands for."""
    function = scope.functions[stem := name.rstrip(PRIMES)]
    for _ in name[len(stem) :]:
        if function not in scope.derivatives:
            scope.derivatives[function] = function.derivative(scope)
        function = scope.derivatives[function]
    return function


def _entries(vector: str, scope: "Scope", named: Callable[[Named], str]) -> list[str]:
    """The entries of a vector, as the arguments of a function of several letters."""
    if vector in scope.series:
        return [f"{vector}_{{{row}}}" for row in range(1, len(scope.series[vector]) + 1)]
    return [*map(named, numbers_in(scope.result(vector)))]


def all_minimisers(formula: str, scope: "Scope") -> Minimum | None:
    """Every best value, for the key of a set that is just a call of `best_h` or `best_w`."""
    if found := _MINIMISERS.match(formula):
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


def _rounded(arguments: list[str], scope: "Scope") -> Named:
    value, (places, *others) = scope.result(arguments[0]), [*map(scope.number, arguments[1:]), Fraction(0)]
    if len(others) > 1 or places not in range(9):
        raise ValueError("`round` takes a value and from 0 to 8 decimal places, as in `round(a/3, 2)`.")
    scale = 10 ** int(places)

    def rounded(each: Fraction) -> Fraction:
        return Fraction(floor(abs(each) * scale + Fraction(1, 2)), scale) * (-1 if each < 0 else 1)

    if isinstance(value, Matrix):
        return Matrix([[*map(rounded, row)] for row in value.rows])
    return Vector(map(rounded, value)) if isinstance(value, list) else rounded(value)


def _columns(arguments: list[str], scope: "Scope") -> Named:
    """Datasets side by side. A number fills its column."""
    columns = [numbers_in(scope.result(each)) for each in arguments]
    height = max(map(len, columns))
    if height < 2 or len(columns) < 2 or not {*map(len, columns)} <= {1, height}:
        raise ValueError("`columns` takes datasets of one size, and numbers, as in `columns(1, x)`.")
    return Matrix([*zip(*(each * (height // len(each)) for each in columns), strict=True)])


def _sorted(arguments: list[str], scope: "Scope") -> Named:
    if len(arguments) > 1 or not isinstance(value := scope.result(arguments[0]), list):
        raise ValueError("`sorted` takes one dataset, as in `sorted(y)`.")
    return Vector(sorted(value))


_WORKED_OUT: dict[str, Callable[[list[str], "Scope"], Named]] = {
    "round": _rounded,
    "columns": _columns,
    "repeat": repeated,
    "sorted": _sorted,
}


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
    scope.spend(scope.size_of(names) * (1000 if "p" in settings else 100 if model == "line" else 20))
    *x, y = (scope.series[name] for name in names)
    return minimise(Problem(model, named[1] or named[2], y, x[0] if x else None, **settings))

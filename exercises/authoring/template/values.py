"""Draws a template's values, again and again until its conditions hold."""

import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from exercises.authoring.definitions import ROWS_OF, Template, Value
from exercises.authoring.faults import Fault, at
from exercises.authoring.streams import MOST_DRAWS, Streams
from exercises.authoring.template.arrays import Matrix, Named, Vector
from exercises.authoring.template.filling import with_values
from exercises.authoring.template.functions import SOLVERS, split_arguments
from exercises.authoring.template.own_functions import MOST_LETTERS, Function
from exercises.authoring.template.scope import Scope
from exercises.checker.read import Kind
from exercises.checker.read.domains import LARGEST_SIZE
from exercises.checker.read.vocabulary import FUNCTIONS, name_parts
from exercises.checker.wording import code
from exercises.families.shared.draw import Draw
from exercises.maths.numbers import Rounded

MOST_READINGS, MOST_STEPS = 30, 10**9
_RESERVED = {*FUNCTIONS, *SOLVERS, "round", "sorted", "frac", "and", "or", "i"}
_DRAWN = re.compile(
    r"(?:(?P<count>.+?) (?P<different>different )?numbers )?"
    r"(?:from (?P<low>.+?) to (?P<high>.+?)(?: in steps of (?P<step>.+))?|(?:one of|among) (?P<listed>.+))",
    re.IGNORECASE,
)
_FUNCTION = re.compile(r"(\w+) ?\((.*)\)")
_SORTED = re.compile(r"sorted\( ?(\w+) ?\)")
_HOW = "`from 2 to 9`, `one of 2, 5, 10` or `5 different numbers from 0 to 4 in steps of 0.5`"


def drawn(template: Template, streams: Streams) -> Scope:
    budget, unmet = Scope().budget, Counter[int]()
    for attempt in range(MOST_DRAWS):
        scope, fault = Scope(budget=budget), None
        try:
            for place, value in enumerate(template.values):
                with at("values", place):
                    _define(value, template, scope, partial(streams.named, "value", attempt))
        except Fault as error:
            fault = error
        if (failing := _first_unmet(template, scope, is_complete=fault is None)) is not None:
            unmet[failing] += 1
        elif fault:
            raise fault
        else:
            return scope
    [(worst, times)] = unmet.most_common(1)
    message = f"The conditions can hardly be met: none of {MOST_DRAWS} draws met them, and {times} failed on this one."
    raise Fault(message, "conditions", worst)


def is_free(name: str, scope: Scope) -> bool:
    """Whether a value or a part may go by this name in formulas."""
    has_n = any(not isinstance(each, Vector) for each in scope.series.values())
    taken = {name_parts(each) for each in [*scope.values, *scope.functions, *(["n"] if has_n else [])]}
    stem, subscript = name_parts(name)
    is_reading = stem in scope.series and (subscript.isdigit() or subscript in ("i", "j", "k", "n"))
    return not (name.lower() in _RESERVED or stem == "result" or is_reading or (stem, subscript) in taken)


def _first_unmet(template: Template, scope: Scope, *, is_complete: bool) -> int | None:
    """The first condition that a draw fails. A draw that is ruled out may have values missing."""
    for place, condition in enumerate(template.conditions):
        try:
            with at("conditions", place):
                if not scope.holds(condition):
                    return place
        except Fault:
            if is_complete:
                raise
    return None


def _define(value: Value, template: Template, scope: Scope, stream: Callable[[str], Draw]) -> None:
    call = _FUNCTION.fullmatch(value.name)
    name = call[1] if call else value.name.removesuffix("_i")
    with at("name"):
        if len(name) > 30 or not name_parts(name):
            raise ValueError("Use letters, with digits or a subscript if needed, as in `a`, `tau`, `w0` or `f(w)`.")
        if not is_free(name, scope) or name in (figure.name for figure in template.figures):
            raise ValueError(f"{code(name)} is taken. Choose another name.")
    if call:
        scope.functions[name] = _function(call[2], value, scope)
        return
    with at("formula"):
        if found := ROWS_OF.fullmatch(value.formula):
            result: Named = _sampled(found, template, scope, stream("rows of the table"))
        elif found := _DRAWN.fullmatch(value.formula):
            result = _draw(found, scope, stream(name))
        else:
            result = _computed(value, scope)
        if isinstance(result, Matrix) and max(len(result.rows), len(result.rows[0])) > LARGEST_SIZE:
            raise ValueError(f"A matrix may have {LARGEST_SIZE} rows and {LARGEST_SIZE} columns at most.")
        if name == "n" and scope.series and not isinstance(result, Fraction):
            raise ValueError("`n` is the number of readings, so it must be one number.")
    if value.heading:
        _check_fit_to_show(result)
    scope.values[name] = list(result) if value.heading and isinstance(result, list) else result


def _function(letters: str, value: Value, scope: Scope) -> Function:
    function = Function(tuple(each.strip() for each in letters.split(",")), "")
    if not all(map(name_parts, function.letters)) or not len(function.letters) == len(function.symbols) <= MOST_LETTERS:
        raise Fault(f"A function has from 1 to {MOST_LETTERS} different letters, as in `R(w0, w1)`.", "name")
    if value.heading:
        raise Fault("Only a dataset has a heading. To show a function, put its name in the text in `{{ }}`.", "heading")
    with at("formula"):
        return function._replace(body=with_values(value.formula, Kind.EXPRESSION, scope, function.symbols))


def _check_fit_to_show(result: Named) -> None:
    if not isinstance(result, list):
        raise Fault("Only a dataset has a heading. To show one number, put its name in the text in `{{ }}`.", "heading")
    if any(isinstance(reading, Rounded) for reading in result):
        raise Fault("These readings cannot be shown exactly. Use `round`.", "formula")


def _computed(value: Value, scope: Scope) -> Named:
    if (found := _SORTED.fullmatch(value.formula)) and found[1] in scope.series:
        return sorted(scope.series[found[1]])
    if re.search(r"\b(?:from|to|among|numbers|between|random|of)\b", value.formula):
        raise ValueError(f"To draw at random, write something like {_HOW}.")
    if not value.name.endswith("_i"):
        return scope.result(value.formula)
    if not scope.series:
        raise ValueError("A name that ends in `_i` is worked out for each reading, so draw a dataset first.")
    size = scope.size_of(name for name in scope.series if re.search(rf"{name}_?\{{?i", value.formula))
    datasets = {name: series for name, series in scope.series.items() if len(series) == size}
    rows = ({f"{name}_i": series[row] for name, series in datasets.items()} for row in range(size))
    return [scope.extended(row).number(value.formula) for row in rows]


def _draw(phrase: re.Match[str], scope: Scope, draw: Draw) -> Named:
    size, option = _listed(phrase, scope) if phrase["listed"] else _stepped(phrase, scope)
    if not phrase["count"]:
        return option(draw.pick(range(size)))
    return [*map(option, _picks(phrase["count"], size, scope, draw, are_different=bool(phrase["different"])))]


def _sampled(phrase: re.Match[str], template: Template, scope: Scope, draw: Draw) -> Named:
    """Rows of an uploaded column. Every column is sampled by the same draws, so that rows stay whole."""
    columns = {column.heading: column.values for column in template.columns}
    if not (column := columns.get(phrase["heading"])):
        raise ValueError(f"There is no column {code(phrase['heading'])}. Upload a table that has one.")
    return [Fraction(column[row]) for row in _picks(phrase["count"], len(column), scope, draw, are_different=True)]


def _picks(how_many: str, size: int, scope: Scope, draw: Draw, *, are_different: bool) -> list[int]:
    count = scope.number(how_many)
    if count not in range(1, MOST_READINGS + 1):
        raise ValueError(f"A dataset has from 1 to {MOST_READINGS} readings.")
    if are_different and count > size:
        raise ValueError(f"There are only {size} numbers to draw {count} different ones from.")
    scope.spend(5 * int(count))
    picks: list[int] = []
    while len(picks) < count:
        if (pick := draw.pick(range(size))) not in picks or not are_different:
            picks.append(pick)
    return picks


def _listed(phrase: re.Match[str], scope: Scope) -> tuple[int, Callable[[int], Fraction]]:
    if re.search(r"\d,\d", phrase["listed"]) and re.search(r", |,0\d| or | and ", phrase["listed"]):
        raise ValueError("Put a space after each comma, and no comma inside a number, as in `one of 1.5, 2000`.")
    entries, _ = split_arguments(re.sub(r",? (?:or|and) ", ", ", phrase["listed"]) + ")", 0)
    options = list(map(scope.number, entries))
    options = list(dict.fromkeys(options)) if phrase["different"] else options
    return len(options), options.__getitem__


def _stepped(phrase: re.Match[str], scope: Scope) -> tuple[int, Callable[[int], Fraction]]:
    low, high, step = (scope.number(phrase[name] or "1") for name in ("low", "high", "step"))
    if Rounded in (type(low), type(step)):
        raise ValueError("A range must start at, and go in steps of, whole numbers, decimals or fractions.")
    if step <= 0 or not 0 <= (high - low) / step <= MOST_STEPS:
        raise ValueError(f"A range must run upwards, in at most {MOST_STEPS:,} steps.")
    if not phrase["step"] and (high - low).denominator > 1 and low.denominator > 1:
        raise ValueError("Say how fine the numbers are, as in `from 0.1 to 0.9 in steps of 0.1`.")
    return int((high - low) / step) + 1, lambda place: low + place * step

"""From a filled form to what the page shows. Anybody may ask, so each answer's cost is bounded."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from exercises.exploring.comparison import Comparison, Setup, compare
from exercises.exploring.descent import Descent, descend
from exercises.exploring.estimate import estimate
from exercises.exploring.losses import TYPED
from exercises.solver import UnsettledError, read_number
from exercises.solver.models import PARAMETERS
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables import DecimalMark, Sheet
from lossquiz.core.tables.readings import UndecidedError, several_sheets
from lossquiz.study.explorer.exact import minimise_apart
from lossquiz.study.explorer.forms import OF_DESCENT
from lossquiz.study.explorer.intake import editable, read_text, sheet_as_text, sheets_in
from lossquiz.study.explorer.links import query_for

_LONGEST_HEADING = 40
_MOST_NOTES = 6

Depth = Literal["brief", "full", "exact"]


class View(NamedTuple):
    comparison: Comparison
    size: int
    notes: list[str]
    query: str
    board: dict[str, Any]  # what the script needs to move a reading
    descent: Descent | None
    descent_fault: str


class _Asked(NamedTuple):
    text: str
    wanted: tuple[tuple[str, str | None], ...]
    mark: DecimalMark | None
    model: str
    losses: tuple[str, ...]
    settings: tuple[tuple[str, Fraction], ...]
    formula: str
    descent: tuple[str, ...]
    window: tuple[Sequence[float], ...]


class Undecided(Refusal):
    """The table can be read in two ways, and a setting under “Columns and decimal mark” would settle it."""


def sheets_of(file: bytes, encoding: str) -> list[Sheet]:
    with _faults_as_refusals():
        return sheets_in(file, encoding)


def text_of(sheets: list[Sheet], name: str) -> str:
    named = [sheet for sheet in sheets if sheet.name.casefold() == name.casefold() or len(sheets) == 1]
    if not named:
        raise Refusal(f"{several_sheets(sheets)} Choose one under “Sheet”.")
    with _faults_as_refusals():
        return sheet_as_text(named[0])


def explore(chosen: Mapping[str, Any], depth: Depth) -> View:
    """Fits the readings under each loss. `chosen` is what a `ViewForm` has cleaned.

    A brief view is what is in sight during a drag. An exact one solves a typed loss, in a process of its own.
    """
    needed = {"x": chosen["model"] != "constant", "y": True, "weights": chosen["weights"]}
    asked = _Asked(
        chosen["readings"],
        tuple((name, chosen[name] or None) for name in needed if needed[name]),
        chosen["decimal"] or None,
        chosen["model"],
        tuple(chosen["loss"]),
        tuple(chosen["settings"].items()),
        chosen["formula"],
        tuple(chosen[name] if chosen["descent"] else "" for name in OF_DESCENT),
        tuple(chosen["window"] or ()),
    )
    return _view(asked, depth)


@lru_cache(maxsize=16)  # a class opens the same link at the same moment
def _view(asked: _Asked, depth: Depth) -> View:
    with _faults_as_refusals():
        readings = read_text(asked.text, dict(asked.wanted), asked.mark)
        headings = {name: heading[:_LONGEST_HEADING] for name, heading in readings.headings.items()}
        setup = Setup(asked.model, readings.columns, headings, dict(asked.settings), asked.formula)
        solver = minimise_apart if depth == "exact" else None
        comparison = compare(setup, asked.losses, list(asked.window) or None, solver, is_brief=depth == "brief")
    notes = readings.notes[:_MOST_NOTES]
    if more := len(readings.notes) - len(notes):
        notes.append(f"There are {more} more notes like these.")
    others = {"formula": asked.formula, **dict(zip(OF_DESCENT, asked.descent, strict=True))}
    query = query_for(readings, asked.model, list(asked.losses), setup.settings, others)
    board = {"points": comparison.board.points, **editable(readings)}
    try:
        descent, fault = None if depth == "brief" else _descent(setup, comparison, *asked.descent), ""
    except ValueError as error:
        descent, fault = None, str(error)
    return View(comparison, len(readings.rows), notes, query, board, descent, fault)


def _descent(setup: Setup, comparison: Comparison, name: str, step: str, start: str, slope: str) -> Descent | None:
    if not name:
        return None
    if name == TYPED and not setup.formula:
        raise ValueError("Type a loss to descend on.")
    starts = [_number("start", text or "0") for text in (start, slope)[: len(PARAMETERS[setup.model])]]
    if (size := _number("step size", step) if step else None) is not None and size <= 0:
        raise ValueError("The step size must be above 0.")
    surface, goal = setup.surface(setup.loss(name)), comparison.minima.get(name)
    if name not in comparison.panels:
        with suppress(UnsettledError):
            goal = estimate(surface)
    return descend(surface, comparison.board, starts, size, goal)


def _number(name: str, text: str) -> Fraction:
    try:
        value = read_number(text)
    except ValueError as error:
        raise ValueError(f"For the {name}, {error}") from None
    if value and not Fraction(1, 10**40) <= abs(value) <= 10**15:
        raise ValueError(f"The {name} must be from 1e-40 to 1e15 in size.")
    return value


@contextmanager
def _faults_as_refusals() -> Iterator[None]:
    try:
        yield
    except UndecidedError as error:
        raise Undecided(f"{error} Choose under “Columns and decimal mark”.") from None
    except ValueError as error:
        raise Refusal(str(error)) from None

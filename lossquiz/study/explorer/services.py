"""From a filled form to what the page shows. Anybody may ask, so each answer's cost is bounded."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from exercises.exploring.comparison import Comparison, compare
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables import DecimalMark, Sheet
from lossquiz.core.tables.readings import UndecidedError, several_sheets
from lossquiz.study.explorer.intake import read_text, sheet_as_text, sheets_in
from lossquiz.study.explorer.links import query_for

_LONGEST_HEADING = 40
_MOST_NOTES = 6


class View(NamedTuple):
    comparison: Comparison
    size: int
    notes: list[str]
    query: str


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


def explore(chosen: Mapping[str, Any]) -> View:
    """Fits the readings under each loss. `chosen` is what a `ViewForm` has cleaned."""
    needed = {"x": chosen["model"] != "constant", "y": True, "weights": chosen["weights"]}
    wanted = tuple((name, chosen[name] or None) for name in needed if needed[name])
    losses, settings = tuple(chosen["loss"]), tuple(chosen["settings"].items())
    return _view(chosen["readings"], wanted, chosen["decimal"] or None, chosen["model"], losses, settings)


@lru_cache(maxsize=16)  # a class opens the same link at the same moment
def _view(
    text: str,
    wanted: tuple[tuple[str, str | None], ...],
    mark: DecimalMark | None,
    model: str,
    losses: tuple[str, ...],
    settings: tuple[tuple[str, Fraction], ...],
) -> View:
    with _faults_as_refusals():
        readings = read_text(text, dict(wanted), mark)
        headings = {name: heading[:_LONGEST_HEADING] for name, heading in readings.headings.items()}
        comparison = compare(model, losses, dict(settings), readings.columns, headings)
    notes = readings.notes[:_MOST_NOTES]
    if more := len(readings.notes) - len(notes):
        notes.append(f"There are {more} more notes like these.")
    return View(comparison, len(readings.rows), notes, query_for(readings, model, list(losses), dict(settings)))


@contextmanager
def _faults_as_refusals() -> Iterator[None]:
    try:
        yield
    except UndecidedError as error:
        raise Undecided(f"{error} Choose under “Columns and decimal mark”.") from None
    except ValueError as error:
        raise Refusal(str(error)) from None

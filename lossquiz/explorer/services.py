"""From a filled form to what the page shows. Anybody may ask, so each answer's cost is bounded."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from threading import BoundedSemaphore
from typing import Any, NamedTuple

from exercises.exploring.comparison import Comparison, compare
from lossquiz.explorer.intake import file_as_text, read_text
from lossquiz.explorer.links import query_for
from lossquiz.refusal import Refusal
from lossquiz.tables import DecimalMark
from lossquiz.tables.readings import UndecidedError

_LONGEST_HEADING = 40
_MOST_NOTES = 6
# Half of a web process's threads, so that a busy explorer leaves the others to people who are answering questions.
_turns = BoundedSemaphore(2)
_WAIT = 0.5


class View(NamedTuple):
    comparison: Comparison
    size: int
    notes: list[str]
    query: str


def text_of(file: bytes, sheet: str) -> str:
    with _turn():
        return file_as_text(file, sheet)


def explore(chosen: Mapping[str, Any]) -> View:
    """`chosen` is what a `ViewForm` has cleaned."""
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
    with _turn():
        readings = read_text(text, dict(wanted), mark)
        headings = {name: heading[:_LONGEST_HEADING] for name, heading in readings.headings.items()}
        comparison = compare(model, losses, dict(settings), readings.columns, headings)
    notes = readings.notes[:_MOST_NOTES]
    if more := len(readings.notes) - len(notes):
        notes.append(f"There are {more} more notes like these.")
    return View(comparison, len(readings.rows), notes, query_for(readings, model, list(losses), dict(settings)))


@contextmanager
def _turn() -> Iterator[None]:
    if not _turns.acquire(timeout=_WAIT):
        raise Refusal("The explorer is busy. Try again in a moment.", 429)
    try:
        yield
    except UndecidedError as error:
        raise Refusal(f"{error} Choose under “Columns and sheets”.") from None
    except ValueError as error:
        raise Refusal(str(error)) from None
    finally:
        _turns.release()

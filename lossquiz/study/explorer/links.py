"""Writes and reads links to a view. A link holds the readings too, so nothing is stored and no link expires."""

import zlib
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django.http import QueryDict
from django.utils.http import urlencode, urlsafe_base64_encode

from exercises.exploring.examples import EXAMPLES, Example
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables import heading
from lossquiz.core.tables.readings import Readings
from lossquiz.core.ui.uploads import unpacked
from lossquiz.study.explorer.forms import DEFAULTS, MOST_CHARACTERS
from lossquiz.study.explorer.intake import as_text, written

LONGEST_QUERY = 4000  # the web server takes a request line of 4,094 bytes
_FIRST_EXAMPLE = "outlier"


def query_for(
    readings: Readings, model: str, losses: list[str], settings: Mapping[str, Fraction], others: Mapping[str, str]
) -> str:
    """A link's query, or "" if too long. Only the columns in use go in, so names pasted beside them stay out."""
    names = list(readings.columns)
    rows = [[readings.headings[name] for name in names]]
    rows += [list(map(written, row)) for row in zip(*readings.columns.values(), strict=True)]
    fields = [("model", model), *(("loss", loss) for loss in losses)]
    fields += [(name, written(value)) for name, value in settings.items()]
    fields += [(name, text) for name, text in others.items() if text]
    if _needs_naming(readings):
        fields += [(name, str(place)) for place, name in enumerate(names, 1)]
    query = urlencode([*fields, ("data", urlsafe_base64_encode(zlib.compress(as_text(rows, ",").encode(), 9)))])
    return query if len(query) <= LONGEST_QUERY else ""


def fields_from(query: QueryDict) -> tuple[dict[str, Any], Example | None]:
    """What a link puts in the form, and the example that it shows, if it brings no readings of its own."""
    example = EXAMPLES.get(query.get("example", ""), EXAMPLES[_FIRST_EXAMPLE])
    losses = query.getlist("loss") or ([] if query.get("formula") else example.losses)
    fields = DEFAULTS | {"model": example.model} | query.dict() | {"loss": losses}
    if "data" in query:
        return fields | {"readings": _unpacked(query.get("data", ""))}, None
    return fields | {"readings": example.readings}, example


def _needs_naming(readings: Readings) -> bool:
    """Whether the order of the columns is not enough: there are weights, or x is headed y, or the like."""
    named = {name: heading(text) for name, text in readings.headings.items()}
    return "weights" in named or any(text in ("x", "y") and text != name for name, text in named.items())


def _unpacked(data: str) -> str:
    if not (text := unpacked(data, MOST_CHARACTERS).decode(errors="replace")):
        raise Refusal("This link is damaged, and was perhaps cut short. Ask for it again, or paste the readings.")
    return text

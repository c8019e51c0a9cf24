"""Splits the text that Anki or Quizlet exports into rows of fields."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "colon": ":", "space": " "}
MOST_LINES = 20_000
_GUESSED = ("\t", ";", "|", ",", " - ")  # the comma is late because it also turns up in sentences
_QUOTED = re.compile(r'(?<![^\t;|,])"[^"]*"(?![^\t;|,])')
_HEADINGS = {("front", "back"), ("term", "definition"), ("question", "answer")}
_COLUMNS = ("notetype column", "deck column", "tags column", "guid column")
_HEADER = re.compile(rf"#(separator|html|tags|columns|notetype|deck|{'|'.join(_COLUMNS)}) ?:(.*)", re.IGNORECASE)


class Record(NamedTuple):
    place: str  # such as "Line 4"
    fields: list[str]

    @property
    def heading_order(self) -> int:
        """1 if it heads a column of fronts and then one of backs, -1 for the other way round, and else 0."""
        names = tuple(each.strip().lower() for each in self.fields[:2])
        return (names in _HEADINGS) - (names[::-1] in _HEADINGS)


@dataclass(frozen=True)
class Export:
    headers: Mapping[str, str]  # Anki's; Quizlet writes none
    records: list[Record]


def split_export(text: str, between_sides: str = "", between_cards: str = "") -> Export:
    r"""Splits text into rows. A separator is a name such as `tab`, characters such as `\t`, or "" to guess."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    top = list(takewhile(lambda line: line.startswith("#") or not line.strip(), lines))
    headers = {header[1].lower(): header[2] for header in map(_HEADER.match, top) if header}
    body = "\n".join([""] * len(top) + lines[len(top) :] if headers else lines)
    ending = _separator(between_cards) or "\n"
    if body.count(ending) > MOST_LINES:
        raise ValueError(f"The separator between cards cuts the text into more than {MOST_LINES:,} pieces.")
    between = _separator(between_sides or headers.get("separator", "")) or _guess(body, ending)
    if between == ending:
        raise ValueError("The sides of a card and the cards themselves need different separators.")
    if headers:
        return Export(headers, list(_anki_records(body, between, headers)))
    if ending == "\n" and len(between) == 1 and re.search(rf'(^|{re.escape(between)}) ?"', body, re.MULTILINE):
        with suppress(ValueError):  # Quizlet quotes nothing, so a quotation mark may be just that
            return Export({}, _rejoined(list(_quoted_records(body, between)), between))
    unit = "Line" if ending == "\n" else "Card"
    rows = (Record(f"{unit} {number}", row.split(between)) for number, row in enumerate(body.split(ending), 1))
    return Export({}, _rejoined(list(rows), between))


def _separator(named: str) -> str:
    return SEPARATORS.get(named.strip().lower()) or named.replace("\\t", "\t").replace("\\n", "\n")


def _guess(body: str, ending: str) -> str:
    """Picks a separator: the first that is in most rows, or failing that the one in the most."""
    rows = [_QUOTED.sub("", row) for row in body.split(ending) if row.strip()]
    return max((each for each in _GUESSED if each != ending), key=lambda each: _score(each, rows))


def _score(separator: str, rows: list[str]) -> float:
    # A tab is rarely there by chance, even among many lines that carry a card on, least of all in the first.
    weight = 1 if separator != "\t" else 5 if "\t" in "".join(rows[:1]) else 2
    return weight * sum(separator in row for row in rows)


def _anki_records(body: str, between: str, headers: Mapping[str, str]) -> Iterator[Record]:
    if len(between) > 1:
        raise ValueError(f"Anki's separator is one character or one of {', '.join(SEPARATORS)}, not “{between[:20]}”.")
    others = {headers.get(name, "").strip() for name in _COLUMNS}
    for place, fields in _quoted_records(body, between, comments=True):
        yield Record(place, [field for column, field in enumerate(fields, 1) if str(column) not in others])


def _quoted_records(body: str, between: str, comments: bool = False) -> Iterator[Record]:
    line = 0  # the last that a finished record took

    def uncommented() -> Iterator[str]:
        for number, text in enumerate(io.StringIO(body)):
            yield "\n" if comments and number == line and text.startswith("#") else text

    reader = csv.reader(uncommented(), delimiter=between, strict=True, skipinitialspace=between != " ")
    try:
        for fields in reader:
            yield Record(f"Line {line + 1}", fields)
            line = reader.line_num
    except csv.Error:
        raise ValueError(
            f"Line {line + 1} has a field that starts with a quotation mark but does not end with one."
        ) from None


def _rejoined(records: list[Record], between: str) -> list[Record]:
    """Rejoins a back that holds the separator, unless that is a tab or a heading shows more columns."""
    if between == "\t" or any(record.heading_order and any(record.fields[2:]) for record in records[:4]):
        return records
    return [
        Record(place, [fields[0], between.join(fields[1:]).rstrip(between)] if fields[2:] else fields)
        for place, fields in records
    ]

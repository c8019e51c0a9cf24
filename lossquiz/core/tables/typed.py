"""Readings as people type them, where that is no CSV: `2 3 5`, `(1, 2)`, `32,000`, or columns between spaces."""

import re
from typing import NamedTuple

from lossquiz.core.tables.numbers import DecimalMark, looks_like_number
from lossquiz.core.tables.sheets import Row, Sheet

_MOST_ROWS = 100_000  # of a list on one line
_SIGN, _UNIT = r"\(?[-+−]?[$€£¥₹]?", r"(?: ?[^\d\s,;.]+)?"
_THOUSANDS = re.compile(rf"{_SIGN}[1-9]\d{{0,2}}(?:[, ]\d{{3}})+(?:[.,]\d+)?{_UNIT}")
_DECIMAL_COMMA = re.compile(rf"{_SIGN}(?:[1-9]\d{{0,2}}(?:\.\d{{3}})+|\d+),\d+{_UNIT}")
_LEADING_ZERO = re.compile(r"[, ]0\d")
_POINT = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LABEL = re.compile(r"([^\W\d][^=:,;\t]{0,40}?) ?[=:] *(.*)")
_BRACKETS = {"[]", "{}", "()"}
_BETWEEN = [re.compile(pattern) for pattern in (r" *[;\t] *", r" *, +| +,", r" +", ",")]


class Typed(NamedTuple):
    sheet: Sheet
    note: str = ""  # where it could have been meant another way


def as_typed(sheet: Sheet, is_one_column: bool, mark: DecimalMark | None = None) -> Typed:
    """Reads a sheet again if all its numbers are typed in one of these ways. May raise a `ValueError`."""
    if not sheet.text:
        return Typed(sheet)
    lines = re.split(r"\r\n?|\n", sheet.text, maxsplit=sheet.rows[-1].number)
    rows = [Row(row.number, [lines[row.number - 1].strip().removesuffix(";")]) for row in sheet.rows]
    if found := _points(rows, is_one_column) or _labelled_lists(rows):
        return Typed(Sheet("", found, ""))
    if _is_one_number_a_row(sheet, rows, is_one_column, mark):
        return Typed(Sheet("", rows, ""), "Each row is read as one number.")
    if found := _spaced_columns(rows):
        return Typed(Sheet("", found, ""))
    if is_one_column and (found := _list(sheet, rows)):
        return Typed(Sheet("", found, ""), f"Row {found[-1].number} is read as a list.")
    return Typed(sheet)


def _points(rows: list[Row], is_one_column: bool) -> list[Row]:
    """Reads points such as `(1, 2)`, any number of them on a line. In one column, `(1,200)` is an accountant's."""
    above = [] if "(" in rows[0].cell(0)[:2] or "[" in rows[0].cell(0)[:2] or len(rows) == 1 else rows[:1]
    texts = [row.cell(0) for row in rows[len(above) :]]
    if any(_POINT.sub("", text).strip(" \t,;[]{}") for text in texts):
        return []
    if all(map(_THOUSANDS.fullmatch, texts)) and (is_one_column or any(map(_LEADING_ZERO.search, texts))):
        return []
    points = [
        Row(row.number, _pieces(point[1])) for row in rows[len(above) :] for point in _POINT.finditer(row.cell(0))
    ]
    if not points or len(points[0].cells) != 2 or any(char.isdigit() for row in above for char in row.cell(0)[:1]):
        return []
    return [Row(row.number, _pieces(row.cell(0))) for row in above] + points


def _labelled_lists(rows: list[Row]) -> list[Row]:
    """Reads `x = 1, 2, 3` above `y = 2, 4, 5` as columns. Rows are numbered by their place in the lists."""
    labelled = [_LABEL.fullmatch(row.cell(0)) for row in rows[:4]]
    lists = {found[1]: _entries(found[2]) for found in labelled if found}
    if len(lists) != len(rows) or not all(len(each) > 1 and looks_like_number(each[0]) for each in lists.values()):
        return []
    if len({len(each) for each in lists.values()}) > 1:
        lengths = ", and ".join(f"{name} has {len(each)}" for name, each in lists.items())
        raise ValueError(f"The lists differ in length: {lengths}.")
    return [Row(number, list(cells)) for number, cells in enumerate([lists, *zip(*lists.values(), strict=True)])]


def _is_one_number_a_row(sheet: Sheet, rows: list[Row], is_one_column: bool, mark: DecimalMark | None) -> bool:
    """Whether the commas or spaces in `32,000`, `1,5` and `1 234` are inside numbers, and not between them."""
    texts = [row.cell(0) for row in rows]
    split = [text for text, row in zip(texts, sheet.rows, strict=True) if row.cells[1:] or re.search(r"\d +\d", text)]
    if not split or not all(_THOUSANDS.fullmatch(text) or _DECIMAL_COMMA.fullmatch(text) for text in split):
        return False
    if any(map(_LEADING_ZERO.search, split)):
        return True
    numbers = sum(map(looks_like_number, texts))
    if (numbers == 1 and len(re.findall(r"[, ]\d", split[0])) > 1) or re.match(r"x\b.* y\b", texts[0], re.IGNORECASE):
        return False  # 100,200,300 is a list, and `x y` heads two columns
    is_grouped, is_headed = all(map(_THOUSANDS.fullmatch, split)), not looks_like_number(texts[0])
    if is_one_column:
        return is_grouped or len(sheet.rows[0].cells) == 1 or mark == "comma"
    return is_grouped and (numbers > len(split) or (is_headed and " " not in texts[0]))


def _spaced_columns(rows: list[Row]) -> list[Row]:
    """Reads columns between spaces, if most rows are such numbers. `2 1/2` is one number."""
    split = [Row(row.number, re.split(" +", row.cell(0))) for row in rows]
    fitting = [row for row in split if len(row.cells) > 1 and all(map(looks_like_number, row.cells))]
    if len(split) < 2 or 2 * len(fitting) <= len(split) - (split[0] not in fitting[:1]):
        return []
    if any("/" in cell for row in fitting for cell in row.cells) or any("\t" in row.cell(0) for row in rows):
        return []
    width = len(fitting[0].cells)
    if uneven := next((row for row in fitting if len(row.cells) != width), None):
        raise ValueError(
            f"Row {uneven.number} has {len(uneven.cells)} numbers, and row {fitting[0].number} has {width}."
        )
    if len(fitting) == 1 and len(split[0].cells) != width:
        return []  # a list under its name
    return [
        row if row.number >= fitting[0].number or len(row.cells) == width else _headings(whole)
        for row, whole in zip(split, rows, strict=True)
    ]


def _headings(row: Row) -> Row:
    return Row(row.number, re.split(r" {2,}|(?<=[)\]]) ", row.cell(0)))


def _list(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """Reads `2, 3, 5` on one line, perhaps under its name, as a column."""
    *above, last = rows
    if len(above) > 1 or any(len(row.cells) > 1 or looks_like_number(row.cell(0)) for row in sheet.rows[:-1]):
        return []
    entries = _entries(last.cell(0))
    if len(entries) < 2 or not all(map(looks_like_number, entries[:2])):
        return []
    return above + [Row(last.number, [entry]) for entry in entries]


def _entries(text: str) -> list[str]:
    text = re.sub(r"[,;]? and (?=[^ ]+$)", "; " if ";" in text else ", " if ", " in text else " ", text)
    entries = _pieces(text[1:-1] if text[:1] + text[-1:] in _BRACKETS else text)
    if ", " in text and ";" not in text:
        for entry in entries:
            if "," in entry and not _THOUSANDS.fullmatch(entry):
                raise ValueError(f"“{entry:.40}” could be one number or two. Put semicolons between the numbers.")
    return entries


def _pieces(text: str) -> list[str]:
    """Splits a line at its strongest mark, so that `1,5; 2,5` and `32,000, 45,500` are two numbers each."""
    text = text.strip(" ,;")
    if re.fullmatch(r"\d+ \d+/\d+", text):
        return [text]
    between = next((each for each in _BETWEEN if each.search(text)), _BETWEEN[0])
    if len(pieces := between.split(text, _MOST_ROWS)) > _MOST_ROWS:
        raise ValueError(f"A line can list at most {_MOST_ROWS:,} numbers. Give each a row of its own.")
    return pieces

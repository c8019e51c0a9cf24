"""The backup file: lines of JSON, gzipped.

A header comes first. Each table then has a heading, an array for each row, and a line that counts the rows.
Times are in ISO 8601, bytes are in hexadecimal, and decimals and JSON columns are text.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from io import BufferedIOBase, BufferedReader, BufferedWriter
from typing import IO, Any, NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from lossquiz.core.refusal import Refusal

FORMAT, VERSION = "lossquiz-backup", 1
LONGEST_LINE = 64 * 2**20
THE_END = {"end": True}
FOREIGN, DAMAGED = "This is not a LossQuiz backup.", "The backup is damaged or cut short."


class Header(BaseModel):
    release: str
    made_at: datetime
    migrations: set[tuple[str, str]]
    secret_key: str  # only one from the environment; a generated one is in its table


class Table(NamedTuple):
    name: str
    columns: list[str]
    rows: Iterable[Any]


def write(file: IO[bytes], header: Header, tables: Iterable[Table]) -> int:
    """Writes the tables as an archive, and gives the number of rows."""
    total = 0
    with BufferedWriter(gzip.GzipFile("", "wb", compresslevel=1, fileobj=file), 2**20) as lines:

        def put(value: object) -> None:
            lines.write(to_json(value, bytes_mode="hex") + b"\n")

        put({"format": FORMAT, "version": VERSION, **dict(header)})
        for table in tables:
            put({"table": table.name, "columns": table.columns})
            count = 0
            for row in table.rows:
                put(row)
                count += 1
            put({"rows": count})
            total += count
        put(THE_END)
    return total


def read(file: BufferedReader) -> tuple[Header, Iterator[Table]]:
    """Opens an archive. The tables are read as they are asked for, so damage may show only after the last one."""
    values = _values(gzip.GzipFile(fileobj=file) if file.peek(1).startswith(b"\x1f") else file)
    first = next(values, None)
    if not isinstance(first, dict) or first.get("format") != FORMAT:
        raise Refusal(FOREIGN)
    if first.get("version") != VERSION:
        raise Refusal("The backup is in a later format than this release reads. Upgrade LossQuiz first.")
    try:
        return Header.model_validate(first), _tables(values)
    except ValidationError:
        raise Refusal(DAMAGED) from None


def _values(file: BufferedIOBase) -> Iterator[Any]:
    try:
        while line := file.readline(LONGEST_LINE):
            if not line.isspace():
                yield _parsed(line)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise Refusal(DAMAGED) from None


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None  # which is right nowhere in a backup


def _tables(values: Iterator[Any]) -> Iterator[Table]:
    while (heading := next(values, None)) != THE_END:
        match heading:
            case {"table": str(name), "columns": list(columns)}:
                yield Table(name, columns, _rows(values, len(columns)))
            case _:
                raise Refusal(DAMAGED)
    for _ in values:  # reading on also makes gzip compare its checksum
        raise Refusal(DAMAGED)


def _rows(values: Iterator[Any], width: int) -> Iterator[list[Any]]:
    count = 0
    while isinstance(value := next(values, None), list) and len(value) == width:
        yield value
        count += 1
    if value != {"rows": count}:
        raise Refusal(DAMAGED)

"""The line on which a field stands, which a TOML parser does not keep."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from exercises.authoring.faults import Path

_TOKEN = re.compile(
    r"""\"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[][{}\n]""", re.DOTALL
)


def lines_of(text: str) -> dict[Path, int]:
    """For each table and key of valid TOML. What is written inside a value has no entry of its own."""
    lines: dict[Path, int] = {}
    counts, table = Counter[Path](), Path()
    for line, statement in _statements(text):
        keys, value = [], tomllib.loads(statement)
        while isinstance(value, dict) and len(value) == 1:
            [(key, value)] = value.items()
            keys.append(key)
        if statement.startswith("["):
            table = ()
            for place, key in enumerate(keys, start=1):
                table += (key,)
                counts[table] += place == len(keys) and statement.startswith("[[")
                table += (counts[table] - 1,) if counts[table] else ()
            keys = []
        path = (*table, *keys)
        for length in range(1, len(path) + 1):
            lines.setdefault(path[:length], line)
    return lines


def line_of(path: Path, lines: dict[Path, int]) -> int:
    """A field that is missing is laid at the start of its table."""
    return next((lines[path[:length]] for length in range(len(path), 0, -1) if path[:length] in lines), 1)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    line, start, depth = 1, 0, 0
    for token in _TOKEN.finditer(f"{text}\n"):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            statement = text[start : token.start()]
            if statement.strip()[:1] not in ("", "#"):
                yield line, statement.strip()
            line, start = line + statement.count("\n") + 1, token.end()

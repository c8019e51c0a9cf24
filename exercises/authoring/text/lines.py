"""The line on which a field stands, which a TOML parser does not keep."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from exercises.authoring.faults import Path

_TOKEN = re.compile(
    r"""\"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[][{}\n]""", re.DOTALL
)
_IN_A_LIST = re.compile(rf"{_TOKEN.pattern}|,|[^\s,#'\"\[\]{{}}]+", re.DOTALL)
# Commands that start like one of TOML's escapes, and so would lose their first letter without a word.
_LOST_LATEX = re.compile(
    r"\\\\|(\\(?:t(?:heta|imes|au|ext\w*|frac|ilde|op?)|n(?:eq?|u|abla|otin)|b(?:eta|ar|egin)|frac|r(?:ho|ight|vert)))"
    r"(?![a-zA-Z])"
)


class Statement(NamedTuple):
    line: int
    text: str


def statements_of(text: str) -> dict[Path, Statement]:
    """Finds each table and key of valid TOML, with its line."""
    found: dict[Path, Statement] = {}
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
            found.setdefault(path[:length], Statement(line, statement))
    return found


def line_of(path: Path, statements: dict[Path, Statement]) -> int:
    """The line of a field, or if it is missing, the first line of its table."""
    for length in range(len(path), 0, -1):
        if statement := statements.get(path[:length]):
            entry = path[length] if length < len(path) else None
            return statement.line + (_lines_before(entry, statement.text) if isinstance(entry, int) else 0)
    return 1


def lost_latex(text: str) -> tuple[int, str] | None:
    """The first LaTeX command between double quotes in valid TOML, after its line."""
    for token in _TOKEN.finditer(text):
        for found in _LOST_LATEX.finditer(token[0]) if token[0].startswith('"') else ():
            if found[1]:
                return text.count("\n", 0, token.start() + found.start()) + 1, found[1]
    return None


def _lines_before(entry: int, statement: str) -> int:
    """How many lines come before an entry, in a list that is written over several."""
    depth = commas = 0
    for token in _IN_A_LIST.finditer(statement):
        if depth == 1 and commas == entry and token[0][0] not in "#\n":
            return statement.count("\n", 0, token.start())
        depth += (token[0] in "[{") - (token[0] in "]}")
        commas += depth == 1 and token[0] == ","
    return 0


def _statements(text: str) -> Iterator[tuple[int, str]]:
    line, start, depth = 1, 0, 0
    for token in _TOKEN.finditer(f"{text}\n"):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            statement = text[start : token.start()]
            if statement.strip()[:1] not in ("", "#"):
                yield line, statement.strip()
            line, start = line + statement.count("\n") + 1, token.end()

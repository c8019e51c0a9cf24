"""Writes one field a line, in a fixed order, so that a small edit is a small difference."""

from base64 import encodebytes
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from textwrap import fill
from typing import Any

import tomlkit
from tomlkit.exceptions import InvalidStringError

from exercises.authoring.definitions import Definition
from exercises.authoring.text import VERSION
from exercises.maths.numbers import plain

WIDTH = 100


def write_document(
    questions: Mapping[str, Definition],
    problem_sets: Sequence[Mapping[str, Any]] = (),
    images: Mapping[str, bytes] = {},
) -> str:
    named = [
        {"name": name, "kind": definition.kind, **definition.model_dump()} for name, definition in questions.items()
    ]
    fields = {"version": VERSION, "questions": named, "problem_sets": problem_sets}
    encoded = [f"{_string(name)} = {_string(encodebytes(image).decode())}" for name, image in images.items()]
    lines = [*_table(fields, ()), *(["\n[images]", *encoded] if images else [])]
    return "\n".join(["# Questions and problem sets for LossQuiz.", *lines, ""])


def _table(fields: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    """A TOML table of fields, without those that are empty or off."""
    filled = {name: value for name, value in fields.items() if value or type(value) in (int, Decimal)}
    nested = {
        name: value for name, value in filled.items() if isinstance(value, Sequence) and isinstance(value[0], Mapping)
    }
    yield from (f"{name} = {_value(value)}" for name, value in filled.items() if name not in nested)
    for name, tables in nested.items():
        for table in tables:
            yield f"\n[[{'.'.join([*path, name])}]]"
            yield from _table(table, (*path, name))


def _value(value: Any) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, Decimal):
        return plain(value) if value else "0"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{tomlkit.key(name).as_string()} = {_value(each)}' for name, each in value.items())} }}"
    if not isinstance(value, Sequence):
        return str(tomlkit.item(value).as_string())
    entries = list(map(_value, value))
    if len(joined := ", ".join(entries)) <= WIDTH:
        return f"[{joined}]"
    rows = entries if isinstance(value[0], str) else fill(joined, WIDTH, break_on_hyphens=False).split(",\n")
    return "[\n{}]".format("".join(f"  {row},\n" for row in rows))


def _string(text: str) -> str:
    """A TOML string, in single quotes where it can be, so that LaTeX keeps its single backslashes."""
    if "\n" in text or "\\" in text or '"' in text:
        try:
            written = tomlkit.string(text, literal=True, multiline="\n" in text or "'" in text).as_string()
            return f"'''\n{text}'''" if "\n" in text else str(written)
        except InvalidStringError:
            pass
    return str(tomlkit.string(text).as_string())

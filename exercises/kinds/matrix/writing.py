"""A matrix as a stored key, for families and authors alike, and how an author writes the part."""

import re
from collections.abc import Callable, Sequence

from exercises.checker import read
from exercises.kinds.editor import Draft, Editor, Field
from exercises.kinds.part import Part

LONGEST_SIDE = 12  # which the grid can show
FORMAT = "Write a vector as `[a, 2b]`, a matrix as `[[1, a], [0, b]]`, or datasets side by side as `columns(1, x)`."
_BRACKETED, _COLUMNS = re.compile(r"\[(.*)\]"), re.compile(r"columns\s*\((.*)\)")

Rows = Sequence[Sequence[str]]


def as_key(rows: Rows) -> str:
    """One row is stored as a column, since a vector may be given as either."""
    rows = upright(rows)
    if any(" " in entry for row in rows for entry in row):  # which would part it in two
        body = r" \\ ".join(" & ".join(row) for row in rows)
        return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
    return f"[{', '.join(row[0] if len(row) == 1 else _listed(row) for row in rows)}]"


def upright(rows: Rows) -> Rows:
    return [[entry] for entry in rows[0]] if len(rows) == 1 else rows


def size_of(rows: Rows) -> list[int]:
    """Raises `ValueError` unless they are the rows of a matrix that may be asked for."""
    if len({len(row) for row in rows}) != 1:
        raise ValueError("The rows of a matrix must be equally long.")
    size = [len(upright(rows)), len(upright(rows)[0])]
    if size[0] < 2 or max(size) > LONGEST_SIDE:
        raise ValueError(f"Give two entries or more, in at most {LONGEST_SIDE} rows and {LONGEST_SIDE} columns.")
    return size


def _listed(row: Sequence[str]) -> str:
    return f"[{', '.join(row)}]"


def _authored(draft: Draft) -> Part:
    symbols = draft.symbols()
    syntax = read.Kind.EXPRESSION if symbols else read.Kind.NUMBER

    def entry_of(formula: str) -> str:
        return draft.formula(formula, syntax, symbols) if symbols else draft.number(formula)

    def written(formula: str, entry_of: Callable[[str], str] = entry_of) -> str:
        size_of(rows := _rows(formula, draft))
        return as_key([[entry_of(entry) for entry in row] for row in rows])

    key, mistakes = draft.answers(written)
    with draft.at("key"):
        rule = written(draft.written.key, lambda entry: draft.rule(entry, syntax, symbols) or entry_of(entry))
    rules = [rule] if rule != key and (draft.rests_on_exact_keys or not symbols) else []
    shape = None if draft.written.hide_size else size_of(_rows(draft.written.key, draft))
    places = None if symbols else draft.places
    return draft.part(key, mistakes, rules, label=draft.label(), symbols=symbols, places=places, shape=shape)


def _rows(formula: str, draft: Draft) -> Rows:
    if found := _COLUMNS.fullmatch(formula):
        columns = [draft.entries(each) for each in draft.arguments(found[1])]
        height = max(map(len, columns), default=0)
        return [*zip(*(each * height if len(each) == 1 else each for each in columns), strict=True)]
    if formula in draft.datasets():
        return [draft.entries(formula)]
    if not (found := _BRACKETED.fullmatch(formula)):
        raise ValueError(FORMAT)
    rows = [_BRACKETED.fullmatch(each) for each in draft.arguments(found[1])]
    return [draft.entries(row[1]) for row in rows if row] if all(rows) else [draft.entries(found[1])]


EDITOR = Editor(
    "Vector or matrix",
    _authored,
    ("key", "mistakes", "label", "symbols"),
    {"hide_size": Field("Its size is part of the question", False)},
)

"""A matrix as a stored key, for families and authors alike, and how an author writes the part."""

from collections.abc import Sequence

from exercises.checker import read
from exercises.kinds.editor import Draft, Editor, Field
from exercises.kinds.part import Part

LONGEST_SIDE = 12  # which the grid can show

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
        raise ValueError(
            f"Give two entries or more, as in `[a, 2b]` or `[[1, a], [0, b]]`, and at most {LONGEST_SIDE} each way."
        )
    return size


def _listed(row: Sequence[str]) -> str:
    return f"[{', '.join(row)}]"


def _authored(draft: Draft) -> Part:
    symbols = draft.symbols()
    syntax = read.Kind.EXPRESSION if symbols else read.Kind.NUMBER

    def written(formula: str) -> str:
        size_of(rows := draft.rows(formula, symbols))
        return as_key(rows)

    key, mistakes = draft.answers(written)
    rules = draft.rules(syntax, symbols) if draft.rests_on_exact_keys or not symbols else []
    shape = None if draft.written.hide_size else size_of(draft.rows(draft.written.key, symbols))
    places = None if symbols else draft.places
    return draft.part(key, mistakes, rules, label=draft.label(), symbols=symbols, places=places, shape=shape)


EDITOR = Editor(
    "Vector or matrix",
    _authored,
    ("key", "mistakes", "label", "symbols"),
    {"hide_size": Field("Its size is part of the question", False)},
    key_is_value=True,
)

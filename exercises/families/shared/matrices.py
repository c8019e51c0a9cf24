"""Builds a part that is answered by a vector or a matrix, written out."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from exercises.families.shared.draw import prefer
from exercises.families.shared.parts import Rule, part
from exercises.families.shared.writing import PLACES, Real
from exercises.kinds.matrix.writing import as_key, size_of
from exercises.questions.model import Part

Entry = Real | str  # a text is a formula in the part's symbols
Entries = Sequence[Entry] | Sequence[Sequence[Entry]]  # of a vector, or row by row


def matrix(
    id: str,
    prompt: str,
    label: str,
    key: Entries,
    mistakes: Sequence[tuple[str, Entries, str]],
    *,
    follows: Sequence[Rule] = (),
    places: int = PLACES,
    symbols: Mapping[str, str] | None = None,
    hide_size: bool = False,
) -> Part:
    """A transposed answer is named without being listed. With `hide_size`, the student must find the size too."""
    answers = [_rows(each) for each in (key, *(answer for _, answer, _ in mistakes))]
    prefer(all(_are_apart(*pair, 10**-places) for pair in combinations(answers, 2)))
    right, *wrong = ([[str(entry) for entry in row] for row in rows] for rows in answers)
    named = [(name, as_key(rows), feedback) for (name, _, feedback), rows in zip(mistakes, wrong, strict=True)]
    fields = {"symbols": dict(symbols)} if symbols else {"places": places}
    shape = size_of(right)
    return part(
        id, "matrix", prompt, as_key(right), named, follows, label=label, shape=None if hide_size else shape, **fields
    )


def _rows(entries: Entries) -> list[list[Entry]]:
    rows = [[*each] if isinstance(each, Sequence) and not isinstance(each, str) else [each] for each in entries]
    return [[entry] for entry in rows[0]] if len(rows) == 1 else rows


def _are_apart(one: list[list[Entry]], other: list[list[Entry]], gap: float) -> bool:
    """Whether no response could be within rounding of both."""
    if [*map(len, one)] != [*map(len, other)]:
        return True
    pairs = (pair for rows in zip(one, other, strict=True) for pair in zip(*rows, strict=True))
    return any(
        str(a) != str(b) if isinstance(a, str) or isinstance(b, str) else abs(float(a) - float(b)) > 1.001 * gap
        for a, b in pairs
    )

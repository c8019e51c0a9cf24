"""Efforts as rows of numbers, so that a whole course can be read and counted at once."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lossquiz.reports.insight.efforts import Effort

Array = NDArray[Any]
TRIES = 3  # different wrong answers, after which a student is stuck

# These are stored. Changing a layout, or what goes into it, needs a migration that summarises everything again.
LAYOUTS = {
    "questions": np.dtype(
        [
            ("item", "<u4"),
            ("credit", "<f8"),  # NaN without a score
            ("answered", "u1"),
            ("right_at_first", "u1"),
            ("is_stuck", "?"),
            ("gave_up", "?"),
            ("tries", "<u4"),  # at the unsolved part that has had most
        ]
    ),
    "parts": np.dtype([("item", "<u4"), ("part", "<i8")]),  # each that was answered
    "slips": np.dtype(  # each wrong answer, under each of its labels
        [("item", "<u4"), ("part", "<i8"), ("label", "<i8"), ("feedback", "<u4"), ("is_named", "?"), ("is_open", "?")]
    ),
}


class Table(NamedTuple):
    """The class's rows of one layout, in order of student."""

    rows: Array
    students: Array  # for each row, its student's index in the scope

    def where(self, chosen: Array) -> "Table":
        return self if chosen.all() else Table(self.rows.compress(chosen), self.students[chosen])

    def on(self, items: Iterable[int]) -> "Table":
        return self.where(np.isin(self.rows["item"], list(items)))


@lru_cache(maxsize=4096)
def code(*texts: str) -> int:
    """Stands for some texts, so that rows have one size and hold nothing that a student typed."""
    return int.from_bytes(hashlib.blake2b(ascii(texts).encode(), digest_size=8).digest(), signed=True)


def short_code(feedback: str) -> int:
    """Half the size. A rare clash could only change which answer is the example."""
    return code(feedback) % 2**32


def packed(effort: Effort) -> dict[str, bytes]:
    """The effort's rows in each layout."""
    return {
        name: np.array([(effort.item.pk, *row) for row in rows(effort)], layout).tobytes()
        for (name, layout), rows in zip(LAYOUTS.items(), (_question, _parts, _slips), strict=True)
    }


def _question(effort: Effort) -> Iterator[tuple[Any, ...]]:
    parts = effort.parts.values()
    unsolved = [part for part in parts if not part.right]
    tries = max((part.tries for part in unsolved), default=0)
    is_stuck = any(effort.gave_up or part.tries >= TRIES or part.has_run_out for part in unsolved)
    credit = np.nan if effort.credit is None else float(effort.credit)
    yield credit, len(parts), sum(part.right_at_first for part in parts), is_stuck, effort.gave_up, tries


def _parts(effort: Effort) -> Iterator[tuple[Any, ...]]:
    return ((code(effort.item.family, id),) for id in effort.parts)


def _slips(effort: Effort) -> Iterator[tuple[Any, ...]]:
    family = effort.item.family
    for id, part in effort.parts.items():
        for wrong in part.wrong:
            for mistake, pattern in wrong.labels():
                codes = code(family, id), code(family, id, mistake, pattern), short_code(wrong.marking.message)
                yield *codes, bool(mistake), not part.right


def groups(values: Array) -> dict[int, Array]:
    """The indices at which each value stands, in order."""
    values = np.ascontiguousarray(values)
    distinct, counts = np.unique(values, return_counts=True)
    ranks = distinct.searchsorted(values).astype(np.min_scalar_type(len(distinct)))  # small numbers sort in one pass
    return dict(zip(distinct.tolist(), np.split(ranks.argsort(kind="stable"), counts.cumsum()), strict=False))

"""Each student's answers to each question, by the verdicts in force."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from lossquiz.grading.models import Verdict
from lossquiz.insight.scope import Scope
from lossquiz.problemsets.models import Item
from lossquiz.problemsets.policy import Counts


class Wrong(NamedTuple):
    student_id: int
    item: Item
    part: str
    key_id: int
    text: str
    read_as: str
    mistake: str
    feedback: str


@dataclass(slots=True)
class PartEffort:
    right_at_first: bool
    right: bool = False
    wrong: list[Wrong] = field(default_factory=list)


class Effort(NamedTuple):
    """Through every version of the question, and only the parts that had a readable answer."""

    student_id: int
    item: Item
    parts: dict[str, PartEffort]


def efforts(scope: Scope) -> Iterator[Effort]:
    """From one query, read as a stream, since a large course has millions of answers."""
    place = "submission__question__student_id", "submission__question__item_id"
    verdicts = Verdict.objects.filter(scope.questions("submission__question"))
    ordered = verdicts.order_by(*place, "submission__arrived_at", "submission_id", "pk")
    rows = ordered.values_list(*place, "submission_id", "key_id", "submission__answers", "parts").iterator()
    for (student_id, item_id), own in groupby(rows, itemgetter(0, 1)):
        yield _effort(student_id, scope.items[item_id], own)


def _effort(student_id: int, item: Item, rows: Iterable[tuple[Any, ...]]) -> Effort:
    in_force = {
        (submission_id, part): (key_id, texts[part], marking)
        for _, _, submission_id, key_id, texts, marked in rows
        for part, marking in marked.items()
    }
    last_counts = item.problem_set.counts == Counts.LAST
    parts: dict[str, PartEffort] = {}
    for (_, id), (key_id, text, marking) in in_force.items():
        if marking["verdict"] not in ("correct", "incorrect"):
            continue
        right = marking["verdict"] == "correct"
        part = parts.get(id) or parts.setdefault(id, PartEffort(right))
        if part.right and not last_counts:
            continue  # they are only playing with it now
        part.right = right
        if not right:
            said = marking["read_as"], marking["mistake"], marking["message"]
            part.wrong.append(Wrong(student_id, item, id, key_id, text, *said))
    return Effort(student_id, item, parts)

"""Keeps each assignment's summary in step with its scores, and reads a class's.

Whatever changes a student's work writes its `CachedScore`, with `changed_at`. It is cleared here, under its lock.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np
from django.db import transaction

from lossquiz.assessment.grading.models import CachedScore
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core import sql
from lossquiz.reports.insight.efforts import Place, efforts
from lossquiz.reports.insight.models import QUESTIONS_A_BATCH, Summary
from lossquiz.reports.insight.scope import Scope
from lossquiz.reports.insight.tables import LAYOUTS, Table, packed


def read(scope: Scope) -> dict[str, Table]:
    """The scope's table of each layout, with every change up to now. Dropped items are in it."""
    _catch_up(scope)
    index = {student.member_id: place for place, student in enumerate(scope.students)}
    stored = Summary.objects.filter(assignment__problem_set__in=scope.problem_sets)
    found = [row for row in stored.values_list("assignment__member_id", *LAYOUTS) if row[0] in index]
    found.sort(key=lambda row: index[row[0]])
    students = np.array([index[row[0]] for row in found], np.int32)
    tables = {}
    for column, (name, layout) in enumerate(LAYOUTS.items(), 1):
        blobs = [row[column] for row in found]
        rows = np.frombuffer(b"".join(blobs), layout)
        tables[name] = Table(rows, students.repeat(np.fromiter(map(len, blobs), int) // layout.itemsize))
    return tables


def _catch_up(scope: Scope) -> None:
    changed = CachedScore.objects.filter(changed_at__isnull=False).values("pk")
    # The sets are picked out here, or SQLite would go through all their questions to find the few.
    rows = Question.objects.filter(pk__in=changed).values_list("assignment_id", "item_id")
    items = {item.pk for each in scope.problem_sets for item in each.items.all()}
    behind = sorted(assignment_id for assignment_id, item_id in rows if item_id in items)
    for start in range(0, len(behind), QUESTIONS_A_BATCH):
        refresh(sorted(set(behind[start : start + QUESTIONS_A_BATCH])))


def refresh(assignment_ids: list[int]) -> None:
    """Summarises what has changed. It reads outside the transaction, and inside it only what changed meanwhile."""
    seen = _changes(assignment_ids)
    rows = _rows(seen)
    with transaction.atomic():
        lock(assignment_ids)
        changes = _changes(assignment_ids)
        rows |= _rows([place for place in changes if changes[place] != seen.get(place)])
        _store({place: rows[place] for place in changes})
        CachedScore.objects.filter(pk__in=[id for each in changes.values() for id in each]).update(changed_at=None)


def follow_removal(questions: Sequence[Question], **_: Any) -> None:
    """Summarises at once the questions whose cached scores are gone, since nothing else now tells of the change."""
    _store(_rows({(each.assignment_id, each.item_id) for each in questions}))


def _changes(assignment_ids: list[int]) -> dict[Place, dict[int, datetime | None]]:
    """By place, when each version's score changed."""
    scores = CachedScore.objects.filter(question__assignment__in=assignment_ids, changed_at__isnull=False)
    found: dict[Place, dict[int, datetime | None]] = defaultdict(dict)
    for assignment_id, item_id, id, at in scores.values_list(
        "question__assignment", "question__item", "pk", "changed_at"
    ):
        found[assignment_id, item_id][id] = at
    return found


def _rows(places: Collection[Place]) -> dict[Place, dict[str, bytes]]:
    found = efforts(places) if places else {}
    return {place: packed(found[place]) if place in found else dict.fromkeys(LAYOUTS, b"") for place in places}


def _store(rows: Mapping[Place, Mapping[str, bytes]]) -> None:
    """Replaces the rows of these places. The caller holds the assignments' locks."""
    items = defaultdict(list)
    for assignment_id, item_id in rows:
        items[assignment_id].append(item_id)
    stored = Summary.objects.in_bulk(list(items))
    summaries = [stored.get(id) or Summary(assignment_id=id) for id in items]
    for summary in summaries:
        for name, layout in LAYOUTS.items():
            old = np.frombuffer(getattr(summary, name), layout)
            kept = old[~np.isin(old["item"], items[summary.pk])].tobytes()
            setattr(summary, name, b"".join([kept, *(rows[summary.pk, id][name] for id in items[summary.pk])]))
    sql.upsert_all(summaries)

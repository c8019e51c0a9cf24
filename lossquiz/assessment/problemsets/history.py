"""A problem set's history: who changed what."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import Event, ProblemSet, Topic
from lossquiz.core.ui import filters


def record(problem_set: ProblemSet, by: User | None, text: str, student_id: int | None = None, topic: str = "") -> None:
    Event.objects.create(problem_set=problem_set, by=by, text=text, student_id=student_id, topic=topic)


def topic_of(before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    return Topic.DATES if any(before[name] != after[name] for name in {"opens_at", "due_at"} & after.keys()) else ""


def differences(before: Mapping[str, Any], after: Mapping[str, Any], zone: str) -> list[str]:
    """Each changed value in words, such as "due at from Mon 4 Jan 2027, 23:59 CET to none"."""
    return [
        f"{name.replace('_', ' ')} from {_shown(name, before[name], zone)} to {_shown(name, value, zone)}"
        for name, value in after.items()
        if before[name] != value
    ]


def _shown(name: str, value: object, zone: str) -> str:
    match value:
        case None if name in ("attempts", "minutes"):
            return "no limit"
        case datetime():
            return filters.when(value, zone)
        case bool():
            return "yes" if value else "no"
        case Decimal():
            return filters.points(value)
    return "none" if value is None else str(value).replace("_", " ")

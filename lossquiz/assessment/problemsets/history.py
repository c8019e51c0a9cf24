"""A problem set's history: who changed what."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import Event, ProblemSet
from lossquiz.assessment.problemsets.policy import CONDITIONS
from lossquiz.core.ui import filters

REOPENED = "Let students whose time had run out use the time that is left."


def record(problem_set: ProblemSet, by: User | None, text: str, student_id: int | None = None, topic: str = "") -> None:
    Event.objects.create(problem_set=problem_set, by=by, text=text, student_id=student_id, topic=topic)


def differences(before: Mapping[str, Any], after: Mapping[str, Any], zone: str) -> list[str]:
    """Each changed value in words, such as "due at from Mon 4 Jan 2027, 23:59 CET to none". Students can read it."""
    return [
        f"the {name.replace('_', ' ')}"
        if name in CONDITIONS
        else f"{name.replace('_', ' ')} from {_shown(name, before[name], zone)} to {_shown(name, value, zone)}"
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
        case tuple():
            return ", ".join(value) or "none"
        case Decimal():
            return filters.points(value)
    return "none" if value is None else str(value).replace("_", " ")

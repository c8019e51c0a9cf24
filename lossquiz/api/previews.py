"""`?preview=true` on a call that can move scores or clocks: it changes nothing, and says who would gain and lose."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from ninja import Field, Schema, Status

from lossquiz.accounts.request import Request
from lossquiz.assessment.grading.previews import effects_of


class MovedOut(Schema):
    username: str = Field(alias="member.user.username")
    before: float
    after: float
    ends_before: datetime | None
    ends_after: datetime | None


class EffectOut(Schema):
    problem_set: int = Field(alias="problem_set.pk")
    changes: list[str]
    total_before: float
    total_after: float
    hides_results: bool
    students: list[MovedOut]


class PreviewOut(Schema):
    effects: list[EffectOut]


PREVIEWED = {202: PreviewOut}


def previewed(request: Request, change: Callable[[], object]) -> Status[dict[str, Any]]:
    return Status(202, {"effects": effects_of(request.user, change)})

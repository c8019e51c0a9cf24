"""`?preview=true` on a call that can move scores or clocks: it changes nothing, and says who would gain and lose."""

from collections.abc import Callable
from typing import Any

from ninja import Field, Schema, Status

from lossquiz.accounts.request import Request
from lossquiz.api.schemas import showing
from lossquiz.assessment.grading.previews import Moved, effects_of


@showing(Moved, "member.user.username ends_before ends_after")
class MovedOut(Schema):
    before: float
    after: float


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


def made_or_previewed(
    request: Request, preview: bool, change: Callable[[], Any], reply: Callable[[Any], Any] = lambda result: result
) -> Any:
    """Makes the change and gives the `reply` to its result, or only says what it would do."""
    return Status(202, {"effects": effects_of(request.user, change)}) if preview else reply(change())

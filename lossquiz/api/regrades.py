from decimal import Decimal

from ninja import Field, Router, Schema

from lossquiz.accounts.request import Request
from lossquiz.api.text import Line, Prose
from lossquiz.assessment.corrections import regrading

router = Router(tags=["regrades"])


class CorrectionIn(Schema):
    places: int | None = None
    key: Line | None = Field(None, max_length=500)


class RegradeIn(Schema):
    reason: Prose
    item: int | None = Field(None, ge=1, lt=2**62)
    points: Decimal | None = None
    corrections: dict[Line, CorrectionIn] | None = None
    asks_the_same: bool = False  # in today's wording, so today's key is for everybody


class ApplyIn(Schema):
    may_lower: bool = False


class OutcomeOut(Schema):
    username: str = Field(alias="member.user.username")
    before: float = Field(alias="points_before")
    after: float = Field(alias="points_after")
    stale_keys: int


class ReportOut(Schema):
    id: int = Field(alias="regrade.id")
    status: str
    done: int
    batches: int = Field(alias="regrade.batches")
    outcomes: list[OutcomeOut]


@router.post("/problem-sets/{id:id}/regrades", response=ReportOut)
def preview_regrade(request: Request, id: int, body: RegradeIn) -> regrading.Report:
    corrections = body.model_dump(exclude_none=True).get("corrections")
    regrade = regrading.preview(request.user, id, body.reason, body.item, body.points, corrections, body.asks_the_same)
    return regrading.report(request.user, regrade.pk)


@router.get("/regrades/{id:id}", response=ReportOut)
def get_regrade(request: Request, id: int) -> regrading.Report:
    return regrading.report(request.user, id)


@router.post("/regrades/{id:id}/apply", response=ReportOut)
def apply_regrade(request: Request, id: int, body: ApplyIn) -> regrading.Report:
    regrading.apply(request.user, id, may_lower=body.may_lower)
    return regrading.report(request.user, id)

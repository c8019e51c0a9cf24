from decimal import Decimal

from ninja import Field, Schema

from lossquiz.accounts.request import Request
from lossquiz.api.routing import Router
from lossquiz.api.schemas import Line, Prose, showing
from lossquiz.assessment.corrections import regrading

router = Router(__name__, tags=["regrades"])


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


@showing(regrading.Report, "regrade.id status done regrade.batches")
class RegradeOut(Schema):
    outcomes: list[OutcomeOut]


router.forward("GET /regrades/{id:id}", "get_regrade", regrading.report, RegradeOut)


@router.post("/problem-sets/{id:id}/regrades", response=RegradeOut)
def preview_regrade(request: Request, id: int, body: RegradeIn) -> regrading.Report:
    corrections = body.model_dump(exclude_none=True).get("corrections")
    regrade = regrading.preview(request.user, id, body.reason, body.item, body.points, corrections, body.asks_the_same)
    return regrading.report(request.user, regrade.pk)


@router.post("/regrades/{id:id}/apply", response=RegradeOut)
def apply_regrade(request: Request, id: int, body: ApplyIn) -> regrading.Report:
    regrading.apply(request.user, id, may_lower=body.may_lower)
    return regrading.report(request.user, id)

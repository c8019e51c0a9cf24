"""The rubrics of written parts."""

from decimal import Decimal
from typing import Any

from ninja import Schema, Status

from lossquiz.accounts.request import Request
from lossquiz.api.previews import PREVIEWED, made_or_previewed
from lossquiz.api.routing import NO_CONTENT, Router
from lossquiz.api.schemas import Prose, showing
from lossquiz.assessment.corrections.access import item_for
from lossquiz.assessment.grading.models import RubricItem
from lossquiz.assessment.marking import rubrics
from lossquiz.courses.models import STAFF

router = Router(__name__, tags=["marking and reviews"])


@showing(RubricItem, "id text points")
class RubricItemOut(Schema):
    """It adds points, or with a negative number takes them."""


class RubricOut(Schema):
    part: str
    starts_full: bool
    items: list[RubricItemOut]


class RubricItemIn(Schema):
    part: Prose
    text: Prose
    points: Decimal


class RubricItemChange(Schema):
    text: Prose | None = None
    points: Decimal | None = None


class RubricStartIn(Schema):
    part: Prose
    starts_full: bool


router.forward("POST /items/{id:id}/rubrics", "add_rubric_item", rubrics.add, RubricItemOut, RubricItemIn)


@router.get("/items/{id:id}/rubrics", response=list[RubricOut])
def list_rubrics(request: Request, id: int) -> list[dict[str, Any]]:
    found = {part: rubrics.rubric_of(id, part) for part in rubrics.written_parts(item_for(request.user, id, STAFF))}
    return [{"part": part, "starts_full": full, "items": items} for part, (full, items) in found.items()]


@router.patch("/items/{id:id}/rubrics", response=NO_CONTENT | PREVIEWED)
def set_rubric_start(request: Request, id: int, body: RubricStartIn, preview: bool = False) -> Any:
    return made_or_previewed(request, preview, lambda: rubrics.set_start(request.user, id, **dict(body)), _no_content)


@router.patch("/rubric-items/{id:id}", response={200: RubricItemOut} | PREVIEWED)
def change_rubric_item(request: Request, id: int, body: RubricItemChange, preview: bool = False) -> Any:
    return made_or_previewed(request, preview, lambda: rubrics.change(request.user, id, **dict(body)))


@router.delete("/rubric-items/{id:id}", response=NO_CONTENT | PREVIEWED)
def remove_rubric_item(request: Request, id: int, preview: bool = False) -> Any:
    return made_or_previewed(request, preview, lambda: rubrics.remove(request.user, id), _no_content)


def _no_content(_: None) -> Status[None]:
    return Status(204, None)

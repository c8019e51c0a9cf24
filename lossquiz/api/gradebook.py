from decimal import Decimal
from typing import Any

from django.http import HttpResponse
from ninja import Field, File, Query, Schema, UploadedFile

from lossquiz.accounts.request import Request
from lossquiz.api.routing import Paging, Router
from lossquiz.api.schemas import Text, showing
from lossquiz.reports.gradebook import services
from lossquiz.reports.gradebook.exporting import Export
from lossquiz.reports.gradebook.totals import Weighting
from lossquiz.reports.gradebook.weights import set_weightings

router = Router(__name__, tags=["gradebook"])


class GradeOut(Schema):
    problem_set: int = Field(alias="problem_set.pk")
    points: float | None = Field(alias="grade.points")
    excused: bool = Field(alias="grade.excused")
    pending: bool = Field(alias="grade.pending")


@showing(services.Row, "member.user.username member.user.name member.section member.is_test")
class RowOut(Schema):
    member_id: int = Field(alias="member.pk")
    grades: list[GradeOut] = Field(alias="cells")
    so_far: float | None
    total: float | None


class RowsOut(Schema):
    items: list[RowOut]
    count: int


class Category(Schema):
    name: Text
    weight: float
    problem_sets: list[int] = []
    drop_lowest: int = 0


class Weights(Schema):
    categories: list[Category]


class Choice(Schema):
    section: str = ""
    problem_set: list[int] = []

    def export(self, request: Request, id: int) -> Export:
        return Export(request.user, id, self.section, self.problem_set)


@router.get("/courses/{id:id}/gradebook", response=RowsOut)
def list_grades(
    request: Request, id: int, page: Query[Paging.Input], search: str = "", section: str = ""
) -> dict[str, Any]:
    book = services.gradebook(request.user, id, search, section)
    return {"items": book.rows(book.students[page.offset : page.offset + page.limit]), "count": book.students.count()}


@router.get("/courses/{id:id}/gradebook.csv")
def download_csv(request: Request, id: int, choice: Query[Choice], layout: str = "") -> HttpResponse:
    return choice.export(request, id).as_csv(layout)


@router.get("/courses/{id:id}/gradebook.xlsx")
def download_xlsx(request: Request, id: int, choice: Query[Choice]) -> HttpResponse:
    return choice.export(request, id).as_xlsx()


@router.post("/courses/{id:id}/gradebook/blackboard")
def fill_in_blackboard_download(
    request: Request, id: int, choice: Query[Choice], file: File[UploadedFile | None] = None
) -> HttpResponse:
    return choice.export(request, id).into_blackboard(file)


@router.get("/courses/{id:id}/weights", response=Weights)
def get_weights(request: Request, id: int) -> dict[str, list[Weighting]]:
    return {"categories": services.gradebook(request.user, id).weightings}


@router.put("/courses/{id:id}/weights", response=Weights)
def put_weights(request: Request, id: int, body: Weights) -> dict[str, list[Weighting]]:
    wanted = [
        Weighting(each.name, Decimal(str(each.weight)), each.problem_sets, each.drop_lowest) for each in body.categories
    ]
    set_weightings(request.user, id, wanted)
    return get_weights(request, id)

from datetime import datetime
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from ninja import Field, Query, Router, Schema
from ninja.pagination import paginate

from exercises.exports.notes import Note
from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.authoring.exports import files, printings, responses
from lossquiz.authoring.exports.models import Paper, Printing

router = Router(tags=["exports"])


class FileIn(Schema):
    format: Literal["qti", "moodle"]
    count: int = Field(files.USUAL_VERSIONS, ge=1, le=files.MOST_VERSIONS)


class NoteOut(Schema):
    text: str
    applies_to: list[str]


class PrintingIn(Schema):
    versions: Annotated[int, Field(ge=1, le=printings.MOST_VERSIONS, strict=True)] | Literal["named"]


class PrintingOut(Schema):
    id: int
    problem_set_id: int | None
    title: str
    made_at: datetime
    count: int
    notes: list[str]


class PaperOut(Schema):
    code: str
    name: str
    student_id: int | None
    printing_id: int


class WholePaperOut(PaperOut):
    questions: list[dict[str, Any]]


class Stretch(Paging.Input):
    limit: int = Field(2**31 - 1, ge=1, lt=2**31)

    def of(self, printing: Printing) -> list[Paper]:
        return list(printing.papers.all()[self.offset : self.offset + self.limit])


@router.get("/problem-sets/{id:id}/export")
def export_problem_set(request: Request, id: int, wanted: Query[FileIn]) -> HttpResponse:
    return responses.export_file(files.export(request.user, id, wanted.format, wanted.count))


@router.get("/problem-sets/{id:id}/export/notes", response=list[NoteOut])
@paginate(Paging)
def list_export_notes(request: Request, id: int, wanted: Query[FileIn]) -> list[Note]:
    return files.export(request.user, id, wanted.format, wanted.count).notes


@router.post("/problem-sets/{id:id}/printings", response=PrintingOut)
def make_printing(request: Request, id: int, body: PrintingIn) -> Printing:
    return printings.make_printing(request.user, id, None if body.versions == "named" else body.versions)


@router.get("/courses/{id:id}/printings", response=list[PrintingOut])
@paginate(Paging)
def list_printings(request: Request, id: int) -> QuerySet[Printing]:
    return printings.printings_of(request.user, id)


@router.get("/courses/{id:id}/papers/{code}", response=WholePaperOut)
def look_up_paper(request: Request, id: int, code: str) -> Paper:
    return printings.look_up(request.user, id, code)


@router.get("/printings/{id:id}/papers", response=list[PaperOut])
@paginate(Paging)
def list_papers(request: Request, id: int) -> QuerySet[Paper]:
    return printings.printing_for(request.user, id)[0].papers.defer("packed")


@router.get("/printings/{id:id}/papers.html")
def print_papers(
    request: Request, id: int, stretch: Query[Stretch], double_sided: bool = False
) -> StreamingHttpResponse:
    printing, _ = printings.printing_for(request.user, id)
    return responses.papers_document(printing.title, stretch.of(printing), double_sided)


@router.get("/printings/{id:id}/keys.html")
def print_keys(request: Request, id: int, stretch: Query[Stretch], solutions: bool = False) -> StreamingHttpResponse:
    printing, _ = printings.printing_for(request.user, id)
    return responses.keys_document(printing.title, stretch.of(printing), solutions)


@router.delete("/printings/{id:id}", response={204: None})
def delete_printing(request: Request, id: int) -> None:
    printings.delete_printing(request.user, id)

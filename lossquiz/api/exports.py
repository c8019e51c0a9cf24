from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from ninja import Field, Query, Schema, Status

from exercises.exports.notes import Note
from lossquiz.accounts.request import Request
from lossquiz.api.routing import NO_CONTENT, Paging, Router
from lossquiz.api.schemas import showing
from lossquiz.authoring.exports import files, orders, printings, responses
from lossquiz.authoring.exports.models import Export, Paper, Printing

router = Router(__name__, tags=["exports"])


class FileIn(Schema):
    format: Literal["qti", "moodle"]
    count: int = Field(files.USUAL_VERSIONS, ge=1, le=files.MOST_VERSIONS)


class PrintingIn(Schema):
    versions: Annotated[int, Field(ge=1, le=printings.MOST_VERSIONS, strict=True)] | Literal["named"]

    @property
    def count(self) -> int | None:
        return None if self.versions == "named" else self.versions


class ExportIn(PrintingIn):
    format: Literal["qti", "moodle", "paper"]


@showing(Export, "id problem_set_id format asked_at state questions made error expires_at printing_id")
class ExportOut(Schema):
    notes: list[Note]


@showing(Printing, "id problem_set_id title made_at count")
class PrintingOut(Schema):
    notes: list[str]


@showing(Paper, "code name student_id printing_id")
class PaperOut(Schema):
    """One printed paper."""


class WholePaperOut(PaperOut):
    questions: list[dict[str, Any]]


class Stretch(Paging.Input):
    limit: int = Field(2**31 - 1, ge=1, lt=2**31)

    def of(self, printing: Printing) -> list[Paper]:
        return list(printing.papers.all()[self.offset : self.offset + self.limit])


router.forward("GET /courses/{id:id}/printings", "list_printings", printings.printings_of, list[PrintingOut])
router.forward("GET /courses/{id:id}/papers/{code}", "look_up_paper", printings.look_up, WholePaperOut)
router.forward("DELETE /printings/{id:id}", "delete_printing", printings.delete_printing, NO_CONTENT)
router.forward("GET /problem-sets/{id:id}/exports", "list_exports", orders.exports_of, list[ExportOut])
router.forward("GET /exports/{id:id}", "read_export", orders.export_for, ExportOut)
router.forward("GET /exports/{id:id}/file", "download_export", orders.fetch)
router.forward("DELETE /exports/{id:id}", "delete_export", orders.remove, NO_CONTENT)


@router.post("/problem-sets/{id:id}/exports", response={202: ExportOut})
def start_export(request: Request, id: int, body: ExportIn) -> Status[Export]:
    return Status(202, orders.start(request.user, id, body.format, body.count))


@router.get("/problem-sets/{id:id}/export")
def export_problem_set(request: Request, id: int, wanted: Query[FileIn]) -> HttpResponse:
    file = files.export(request.user, id, wanted.format, wanted.count)
    return responses.export_file(file.quiz.title, file.format, file.content())


@router.get("/problem-sets/{id:id}/export/notes", response=list[Note])
def list_export_notes(request: Request, id: int, wanted: Query[FileIn]) -> list[Note]:
    return files.export(request.user, id, wanted.format, wanted.count).notes


@router.post("/problem-sets/{id:id}/printings", response=PrintingOut)
def make_printing(request: Request, id: int, body: PrintingIn) -> Printing:
    return printings.make_printing(request.user, id, body.count)


@router.get("/printings/{id:id}/papers", response=list[PaperOut])
def list_papers(request: Request, id: int) -> QuerySet[Paper]:
    return printings.printing_for(request.user, id)[0].papers.defer("packed")


@router.get("/printings/{id:id}/papers.html")
def print_papers(
    request: Request, id: int, stretch: Query[Stretch], double_sided: bool = False
) -> StreamingHttpResponse:
    printing, _ = printings.printing_for(request.user, id)
    return responses.papers_document(printing, stretch.of(printing), double_sided)


@router.get("/printings/{id:id}/keys.html")
def print_keys(request: Request, id: int, stretch: Query[Stretch], solutions: bool = False) -> StreamingHttpResponse:
    printing, _ = printings.printing_for(request.user, id)
    return responses.keys_document(printing, stretch.of(printing), solutions)

from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from ninja import Field, Query, Schema

from exercises.exports.notes import Note
from lossquiz.accounts.request import Request
from lossquiz.api.routing import NO_CONTENT, Paging, Router
from lossquiz.api.schemas import showing
from lossquiz.authoring.exports import files, printings, responses
from lossquiz.authoring.exports.models import Paper, Printing

router = Router(__name__, tags=["exports"])


class FileIn(Schema):
    format: Literal["qti", "moodle"]
    count: int = Field(files.USUAL_VERSIONS, ge=1, le=files.MOST_VERSIONS)


class PrintingIn(Schema):
    versions: Annotated[int, Field(ge=1, le=printings.MOST_VERSIONS, strict=True)] | Literal["named"]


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


@router.get("/problem-sets/{id:id}/export")
def export_problem_set(request: Request, id: int, wanted: Query[FileIn]) -> HttpResponse:
    return responses.export_file(files.export(request.user, id, wanted.format, wanted.count))


@router.get("/problem-sets/{id:id}/export/notes", response=list[Note])
def list_export_notes(request: Request, id: int, wanted: Query[FileIn]) -> list[Note]:
    return files.export(request.user, id, wanted.format, wanted.count).notes


@router.post("/problem-sets/{id:id}/printings", response=PrintingOut)
def make_printing(request: Request, id: int, body: PrintingIn) -> Printing:
    return printings.make_printing(request.user, id, None if body.versions == "named" else body.versions)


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

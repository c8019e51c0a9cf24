"""Own questions come in and go out in the text format."""

from django.db.models import QuerySet
from django.http import HttpResponse
from ninja import File, Form, Router, Schema, Status, UploadedFile
from ninja.pagination import paginate

from exercises.authoring.text.reading import BadFile, read_document
from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.authoring import exporting, publishing, services
from lossquiz.authoring.access import self_test_for
from lossquiz.authoring.models import OwnQuestion
from lossquiz.authoring.views.files import as_download
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS

router = Router(tags=["authoring"])


class OwnQuestionOut(Schema):
    id: int
    name: str
    title: str
    family: str
    revision: int | None
    is_edited: bool


class FindingOut(Schema):
    question: str
    place: str
    message: str
    seeds: list[int]


class SelfTestOut(Schema):
    id: int
    state: str
    tested: int
    versions: int
    findings: list[FindingOut]
    outcome: list[str]


@router.get("/courses/{id:id}/own-questions", response=list[OwnQuestionOut])
@paginate(Paging)
def list_own_questions(request: Request, id: int) -> QuerySet[OwnQuestion]:
    return services.questions_of(request.user, id)


@router.post("/courses/{id:id}/text", response={202: SelfTestOut})
def import_text(
    request: Request, id: int, file: File[UploadedFile | None] = None, encoding: Form[str] = ""
) -> Status[publishing.SelfTestStatus]:
    membership(request.user, id, INSTRUCTORS)
    try:
        text, guess = publishing.text_in(file, encoding)
        progress = publishing.progress(publishing.import_document(request.user, id, read_document(text)))
    except BadFile as error:
        raise Refusal(str(error)) from None
    if guess and not encoding:
        progress.outcome.append(f"{guess} If that is wrong, send it again with `encoding`.")
    return Status(202, progress)


@router.get("/self-tests/{id:id}", response=SelfTestOut)
def read_self_test(request: Request, id: int) -> publishing.SelfTestStatus:
    return publishing.progress(self_test_for(request.user, id)[0])


@router.get("/courses/{id:id}/text")
def export_course(request: Request, id: int) -> HttpResponse:
    return as_download(exporting.of_course(request.user, id))


@router.get("/problem-sets/{id:id}/text")
def export_problem_set(request: Request, id: int) -> HttpResponse:
    return as_download(exporting.of_problem_set(request.user, id))

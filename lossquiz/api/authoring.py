"""Own questions come in and go out in the text format."""

from django.http import HttpResponse
from ninja import File, Form, Schema, Status, UploadedFile

from exercises.authoring.text.reading import BadFile, read_document
from lossquiz.accounts.request import Request
from lossquiz.api.routing import Router
from lossquiz.api.schemas import showing
from lossquiz.authoring import exporting, images, publishing, services, sharing
from lossquiz.authoring.access import self_test_for
from lossquiz.authoring.models import OwnQuestion
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS

router = Router(__name__, tags=["authoring"])


@showing(OwnQuestion, "id name title family is_edited is_shared")
class OwnQuestionOut(Schema):
    revision: int | None


class SharingIn(Schema):
    is_shared: bool


@showing(sharing.Offer, "id title course author")
class OfferOut(Schema):
    """A question that another course shares."""


@showing(publishing.Finding, "question place message seeds")
class FaultOut(Schema):
    """One fault, with the versions that have it."""


@showing(publishing.SelfTestStatus, "id state tested versions outcome")
class SelfTestOut(Schema):
    findings: list[FaultOut]


router.forward("GET /courses/{id:id}/own-questions", "list_own_questions", services.questions_of, list[OwnQuestionOut])
router.forward("GET /courses/{id:id}/text", "export_course", exporting.of_course)
router.forward("GET /problem-sets/{id:id}/text", "export_problem_set", exporting.of_problem_set)
router.forward("PATCH /own-questions/{id:id}", "share_question", sharing.set_shared, OwnQuestionOut, SharingIn)
router.forward(
    "POST /courses/{id:id}/shared-questions/{id:question_id}/copy",
    "copy_shared_question",
    sharing.take_copy,
    OwnQuestionOut,
)


@router.get("/courses/{id:id}/shared-questions", response=list[OfferOut])
def list_shared_questions(request: Request, id: int, search: str = "") -> list[sharing.Offer]:
    return sharing.offers(request.user, id, search)


@router.get("/images/{name}")
def read_image(request: Request, name: str) -> HttpResponse:
    """The `image` that a question's figure names."""
    return images.response(request.user, name)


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

"""Pages of handwritten work."""

from django.http import HttpResponse
from ninja import File, Schema, UploadedFile

from lossquiz.accounts.request import Request
from lossquiz.api.routing import Router
from lossquiz.assessment.attachments import pages
from lossquiz.assessment.grading.access import own_question
from lossquiz.core.refusal import Refusal

router = Router(__name__, tags=["questions"])


class AttachedOut(Schema):
    draft: str  # the part's text, which now ends with the pages' lines
    lines: list[str]


@router.post("/questions/{id:id}/attach/{slug:part}", response=AttachedOut)
def attach_file(request: Request, id: int, part: str, file: File[UploadedFile | None] = None) -> AttachedOut:
    """Adds the pages of a photograph or PDF to a written part's draft."""
    question = own_question(request.user, id)
    if file is None:
        raise Refusal("Send the photograph or PDF as `file`, in a multipart form.")
    draft, lines = pages.attach(question, part, file, request.arrived_at)
    return AttachedOut(draft=draft, lines=lines)


@router.get("/questions/{id:id}/pages/{slug:name}")
def get_attached_page(request: Request, id: int, name: str) -> HttpResponse:
    return pages.response(request.user, id, name)

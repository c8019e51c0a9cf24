from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.assessment.attachments import pages
from lossquiz.assessment.grading.access import own_question
from lossquiz.assessment.problemsets.models import Question
from lossquiz.assessment.problemsets.terms import Timing
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.double_clicks import idempotent


@idempotent
@require_POST
def attach(request: Request, id: int, part_id: str) -> HttpResponse:
    question, now = own_question(request.user, id), request.arrived_at
    if not (files := request.FILES.getlist("file")):
        raise Refusal("Choose a file.")
    _, lines = pages.attach(question, part_id, files[0], now)
    return JsonResponse({"lines": lines, "is_late": question.terms.timing_told(now) > Timing.LATE})


def page(request: Request, id: int, name: str) -> HttpResponse:
    return pages.response(request.user, id, name)


def with_files(request: Request, question: Question, typed: Mapping[str, str]) -> dict[str, str]:
    """The texts with the files that came in the same form, as they do without JavaScript. A bad file loses no text."""
    texts = dict(typed)
    for part in texts:
        for file in request.FILES.getlist(f"_file-{part}"):
            try:
                texts[part], _ = pages.attach(question, part, file, request.arrived_at, texts[part])
            except Refusal as refusal:
                messages.error(request, f"“{file.name}” was not attached. {refusal}")
    return texts

"""Refuses, before anything parses it, a request that no page or call could take."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refused
from lossquiz.ops.server.handler import Handler

LARGEST_UPLOAD = 12 * 2**20  # above each form's own limit, so that a near miss gets that form's advice


def refuse_unfit(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        refusal = _refusal(request)
        return refused(request, refusal) if refusal else get_response(request)

    return middleware


def _refusal(request: HttpRequest) -> Refusal | None:
    most = LARGEST_UPLOAD if request.content_type == "multipart/form-data" else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    length = request.META.get("CONTENT_LENGTH", "")
    if length.isdecimal() and int(length) > most:
        # A proxy that is cut off while it sends shows its own error in place of ours.
        while int(length) <= 2 * LARGEST_UPLOAD and request.read(2**16):
            pass
        return Refusal(f"That is larger than {most / 2**20:g} MB, so nothing was saved.", 413)
    if not length and "HTTP_TRANSFER_ENCODING" in request.META:  # Django would take the body for an empty one
        return Refusal("The request must state its Content-Length.", 411)
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):  # PostgreSQL cannot even look for it
        return Refusal("The address holds a NUL character.", 400)
    return None

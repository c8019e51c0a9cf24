"""The page for a fault of ours. It needs no database, and gives back the answers that could not be stored."""

from django.http import HttpRequest, HttpResponse

from lossquiz.core.ui import errors


def server_error(request: HttpRequest) -> HttpResponse:
    return errors.with_answers(request, errors.server_error(request), "The fault is ours.")

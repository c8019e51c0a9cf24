"""The page for a fault of ours. It needs no database, and gives back the answers that could not be stored."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from lossquiz.core.ui import errors
from lossquiz.core.ui.htmx import is_htmx

HIDDEN = "csrfmiddlewaretoken", "_key"


def server_error(request: HttpRequest) -> HttpResponse:
    return with_answers(request, errors.server_error(request), "The fault is ours.")


def with_answers(request: HttpRequest, response: HttpResponse, cause: str) -> HttpResponse:
    # A script leaves the page as it is. Only a plain form loses what it held.
    is_form = request.content_type == "application/x-www-form-urlencoded" and not is_htmx(request)
    if is_form and all(name in request.POST for name in HIDDEN):
        fields = {name: ", ".join(texts) for name, texts in request.POST.lists()}
        hidden = {name: text for name, text in fields.items() if name in HIDDEN or name.startswith("_was-")}
        context = {
            "cause": cause,
            "hidden": hidden.items(),
            "answers": [(name, text) for name, text in fields.items() if name not in hidden],
        }
        response.content = render_to_string("operations/not_saved.html", context)
    return response

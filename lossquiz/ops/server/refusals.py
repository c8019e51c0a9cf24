from django.http import HttpRequest, HttpResponse

from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refused
from lossquiz.ops.server.handler import Handler


class RefusalMiddleware:
    """Shows a refusal that its page did not."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refused(request, error) if isinstance(error, Refusal) else None

import sys
from collections.abc import Callable

from django.contrib import messages
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.double_clicks import judge_again
from lossquiz.core.ui.htmx import is_htmx

HIDDEN = "csrfmiddlewaretoken", "_key"


class showing_refusal:
    """Hands a refusal's words to `show`, and carries on after the block."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self.show = show

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, Refusal):
            self.show(str(error))
        return isinstance(error, Refusal)


def refusal_as_message(request: HttpRequest) -> showing_refusal:
    """Shows a refusal on the next page."""

    def show(text: str) -> None:
        messages.error(request, text)
        judge_again(request)

    return showing_refusal(show)


def notice(request: HttpRequest, title: str, text: str, status: int = 200) -> HttpResponse:
    return render(request, "ui/notice.html", {"title": title, "text": text}, status=status)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if _is_call(request):
        return JsonResponse({"detail": str(refusal)}, status=refusal.status)
    if is_htmx(request):
        return HttpResponse(str(refusal), status=refusal.status, content_type="text/plain; charset=utf-8")
    return with_answers(request, notice(request, "That cannot be done", str(refusal), refusal.status), str(refusal))


def with_answers(request: HttpRequest, response: HttpResponse, cause: str) -> HttpResponse:
    """Makes the reply give back the answers that a question's form sent, to send again."""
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
        response.content = render_to_string("ui/not_saved.html", context)
    return response


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = str(exception) or "Your account may not open this page."
    if is_htmx(request):
        return refused(request, Refusal(text, 403))
    return with_answers(request, notice(request, "Not allowed", text, 403), text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    show = _bare_notice if _is_call(request) else notice
    return show(request, "Not found", "There is nothing here, or it belongs to somebody else.", 404)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "Nothing was saved. Go back, copy what you typed, and reload the page. Cookies must be allowed."
    return notice(request, "That form has expired", text, 403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "Nothing was saved. The request was too large, or was sent to an address that this site does not serve."
    return _bare_notice(request, "Bad request", text, 400)


def server_error(request: HttpRequest) -> HttpResponse:
    status = 503 if isinstance(sys.exception(), OperationalError) else 500
    return _bare_notice(request, "Something went wrong", "The fault is ours. Try again in a moment.", status)


def _is_call(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _bare_notice(request: HttpRequest, title: str, text: str, status: int) -> HttpResponse:
    """An error page that does not read the signed-in person, whose session or database may be what failed."""
    if _is_call(request):
        return JsonResponse({"detail": text}, status=status)
    return HttpResponse(render_to_string("ui/notice.html", {"title": title, "text": text}), status=status)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that its page did not."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refused(request, error) if isinstance(error, Refusal) else None

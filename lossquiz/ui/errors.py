from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string


def notice(request: HttpRequest, title: str, text: str, status: int = 200) -> HttpResponse:
    return render(request, "ui/notice.html", {"title": title, "text": text}, status=status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return notice(request, "Not allowed", str(exception) or "Your account may not open this page.", 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return notice(request, "Not found", "There is no such page, or it belongs to somebody else.", 404)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "Nothing was saved. Go back, copy what you typed, and reload the page. Cookies must be allowed."
    return notice(request, "That form has expired", text, 403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "Nothing was saved. The request was too large, or was sent to an address that this site does not serve."
    return _bare_notice("Bad request", text, 400)


def server_error(request: HttpRequest) -> HttpResponse:
    return _bare_notice("Something went wrong", "The fault is ours. Go back, and try again in a moment.", 500)


def _bare_notice(title: str, text: str, status: int) -> HttpResponse:
    """Without the request, whose session or database may be what failed."""
    return HttpResponse(render_to_string("ui/notice.html", {"title": title, "text": text}), status=status)

"""Serves the ordinary pages to a visit from an LMS, under its own address and with no cookies.

That address is Django's script prefix, so `reverse` and `{% url %}` keep to it, and `request.path_info` is without it.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import clear_script_prefix, set_script_prefix
from django.utils.cache import patch_cache_control

from lossquiz.core.ui.htmx import is_htmx
from lossquiz.lti import visits
from lossquiz.lti.models import Visit

OUT_OF_BOUNDS = ("/accounts/", "/api/", "/join/", "/reset/", "/invitations/", "/lti/")


class VisitRequest(HttpRequest):
    visit: Visit


class VisitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: VisitRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/lti/"):
            return self.get_response(request)
        is_visit = request.path_info.startswith(visits.PREFIX)
        return _framable(self._serve(request) if is_visit else self.get_response(request))

    def process_view(self, request: VisitRequest, *_: Any) -> HttpResponse | None:
        if not hasattr(request, "visit"):
            return None
        # The LMS vouches for this person in one course, whatever else their account may do.
        user = request.user = request.visit.user
        user.confined_to, user.is_admin, user.can_teach = request.visit.context.course_id, False, False
        user.launched_set = request.visit.link.problem_set_id if request.visit.link else None
        request.csrf_processing_done = True  # type: ignore[attr-defined]  # no other site knows the address
        if request.path_info.startswith(OUT_OF_BOUNDS):
            return stop(request, "Not from the LMS", "A link from your LMS opens its own course, and no more.", 403)
        return redirect("course", user.confined_to) if request.path_info == "/" else None

    def _serve(self, request: VisitRequest) -> HttpResponseBase:
        token, _, rest = request.path_info.removeprefix(visits.PREFIX).partition("/")
        request.path_info = f"/{rest}"
        visit = visits.find(request, token)
        if visit and visits.is_in_window(request) and not visit.window_secret:
            if request.headers.get("Sec-Fetch-Site") == "same-origin":
                return visits.begin(request, visit, request.get_full_path_info(), 307)  # opened in a new tab
            visit = None
        if visit is None:
            text = "It is too old, or was opened in another browser. Open the link in your LMS again."
            return stop(request, "This page has expired", f"{text} What you submitted is safe.", 403)
        request.visit, request.COOKIES = visit, dict(visit.cookies)
        set_script_prefix(f"{visits.PREFIX}{token}/")
        try:
            response = self.get_response(request)
        finally:
            clear_script_prefix()
        _keep_cookies(visit, response)
        patch_cache_control(response, private=True)
        return response


def stop(request: HttpRequest, title: str, text: str, status: int, **context: Any) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(f"{title}. {text}", status=status, content_type="text/plain; charset=utf-8")
    return render(request, "lti/stop.html", {"title": title, "text": text, **context}, status=status)


def _keep_cookies(visit: Visit, response: HttpResponseBase) -> None:
    """Stores the reply's cookies on the visit, apart from those of whoever is signed in to this browser."""
    given = {name: cookie.value for name, cookie in response.cookies.items() if name != settings.CSRF_COOKIE_NAME}
    response.cookies.clear()
    kept = {name: value for name, value in (visit.cookies | given).items() if value}
    if kept != visit.cookies:
        Visit.objects.filter(pk=visit.pk).update(cookies=kept)


def _framable(response: HttpResponseBase) -> HttpResponseBase:
    del response["X-Frame-Options"]
    response["Cross-Origin-Opener-Policy"] = "unsafe-none"  # an LMS may open us in a window, and await a message
    response["Referrer-Policy"] = "same-origin"
    policy = {**getattr(response, "_csp_replace", {}), "frame-ancestors": settings.FRAME_ANCESTORS}
    response._csp_replace = policy  # type: ignore[attr-defined]
    return response

"""Compresses pages. Django's own middleware takes twice the CPU, and only blurs what BREACH measures."""

import re
import zlib

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from lossquiz.ops.server.handler import Handler

ONE_PACKET = 1400
TEXT = ("text/", "application/json", "image/svg")
GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?![.0]*[1-9]))", re.IGNORECASE)


def compress(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if _is_worth_it(response) and accepts_gzip(request) and _is_safe(request, response):
            response.content = zlib.compress(response.content, level=1, wbits=31)
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
            patch_vary_headers(response, ["Accept-Encoding"])
        return response

    return middleware


def accepts_gzip(request: HttpRequest) -> bool:
    return GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")) is not None


def _is_worth_it(response: HttpResponse) -> bool:
    return not response.streaming and len(response.content) > ONE_PACKET and response["Content-Type"].startswith(TEXT)


def _is_safe(request: HttpRequest, response: HttpResponse) -> bool:
    """BREACH has another site send requests with the victim's cookies, and reads secrets off the replies' sizes."""
    if "no-store" in response.get("Cache-Control", ""):  # which marks a page that shows a secret
        return False
    is_own = request.META.get("HTTP_SEC_FETCH_SITE") in ("same-origin", "none")
    return is_own or not request.META.get("HTTP_COOKIE") or not request.is_secure()

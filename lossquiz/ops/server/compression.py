"""Django's compression, for text only, and withheld wherever a reply's size could give a secret away."""

import re

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT = ("text/", "application/json", "image/svg")
REFUSES_GZIP = re.compile(r"gzip\s*;\s*q=0(?![.0]*[1-9])")  # which Django would take for a wish


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_whole_text = response.get("Content-Type", "").startswith(TEXT) and "Content-Range" not in response
        is_refused = REFUSES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", ""))
        if is_whole_text and not is_refused and _is_safe(request, response):
            return super().process_response(request, response)
        return response


def _is_safe(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Whether the reply is out of reach of BREACH, which Django's random padding only slows down.

    In that attack another site sends requests with the victim's cookies, and reads secrets off the replies' sizes.
    """
    if "no-store" in response.get("Cache-Control", ""):  # which marks a page that shows a secret
        return False
    is_own = request.META.get("HTTP_SEC_FETCH_SITE") in ("same-origin", "none")
    return is_own or not request.META.get("HTTP_COOKIE") or not request.is_secure()

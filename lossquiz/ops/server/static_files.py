"""Has WhiteNoise serve static files from where they are installed, so that there is nothing to collect.

Their addresses hold a digest of them all, so a browser may keep them for ever and still sees an upgrade at once.
"""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.middleware.http import ConditionalGetMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

from lossquiz.ops.server.handler import Handler

FOR_EVER = "public, max-age=31536000, immutable"
# An LMS keeps the icon's address, so an old digest is served too. The font's folder also holds Python.
ADDRESS = re.compile(r"/static/(?:(?P<digest>[0-9a-f]{10})/)?(?P<name>.+(?<!\.py)(?<!\.pyc))")


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{digest()}/{name}")


def serve(get_response: Handler) -> Handler:
    files = _file_server()

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(settings.STATIC_URL):
            return get_response(request)
        asked = ADDRESS.fullmatch(request.path)
        request.path_info = f"{settings.STATIC_URL}{asked['name']}" if asked else ""
        response: HttpResponse = files(request)  # type: ignore[assignment]
        if asked and asked["digest"] == digest() and response.status_code < 400:
            response["Cache-Control"] = FOR_EVER
        return response

    return middleware


@cache
def _file_server() -> ConditionalGetMiddleware:
    """One for the process, since it looks at every file as it starts."""
    # WhiteNoise alone would not know its ETag again once compression has made it weak.
    return ConditionalGetMiddleware(WhiteNoiseMiddleware(_not_found))


def _not_found(_: HttpRequest) -> HttpResponse:
    return HttpResponseNotFound("There is no such file.\n", content_type="text/plain")


@cache
def digest() -> str:
    found = (Path(storage.path(name)) for finder in finders.get_finders() for name, storage in finder.list(["*.py*"]))
    return sha256(b"".join(sorted(sha256(path.read_bytes()).digest() for path in found))).hexdigest()[:10]

"""Serves static files from where they are installed, compressed once and then kept in memory.

Their addresses hold a digest of them all, so a browser may keep them for ever and still sees an upgrade at once.
"""

import gzip
import mimetypes
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseNotFound, HttpResponseNotModified

from lossquiz.ops.server.compression import accepts_gzip
from lossquiz.ops.server.handler import Handler

FOR_EVER, BRIEFLY = "public, max-age=31536000, immutable", "public, max-age=600"
TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".ttf": "font/ttf"}


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{digest()}/{name}")


def serve(get_response: Handler) -> Handler:
    prefix = str(settings.STATIC_URL)
    return lambda request: _file(request, prefix) if request.path.startswith(prefix) else get_response(request)


@cache
def digest() -> str:
    total = sha256()
    for name, path in sorted(_paths().items()):
        total.update(name.encode() + path.read_bytes())
    return total.hexdigest()[:10]


def _file(request: HttpRequest, prefix: str) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return HttpResponseNotAllowed(["GET", "HEAD"])
    # A page from before an upgrade names another digest, and a path that was written out names none.
    asked = request.path.removeprefix(prefix)
    named, _, name = ("", "", asked) if asked in _paths() else asked.partition("/")
    if name not in _paths():
        return HttpResponseNotFound("There is no such file.\n", content_type="text/plain")
    tag, packed = f'W/"{digest()}"', accepts_gzip(request)
    headers = {"Cache-Control": FOR_EVER if named == digest() else BRIEFLY, "ETag": tag, "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == tag:
        return HttpResponseNotModified(headers=headers)
    content = _content(name, packed)
    headers |= {"Content-Length": str(len(content))} | ({"Content-Encoding": "gzip"} if packed else {})
    kind = TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
    return HttpResponse(content, content_type=kind, headers=headers)


@cache
def _paths() -> dict[str, Path]:
    return {
        Path(getattr(storage, "prefix", None) or "", name).as_posix(): Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([".*", "*.py", "*.pyc"])
    }


@cache
def _content(name: str, packed: bool) -> bytes:
    content = _paths()[name].read_bytes()
    return gzip.compress(content, compresslevel=6, mtime=0) if packed else content

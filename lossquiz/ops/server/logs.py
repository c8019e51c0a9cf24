"""One JSON object a line, with nothing in it that anybody typed or must keep secret.

A path may hold a token and an exception's text may quote an answer. So the log has the path's route, and the
exception's type and place.
"""

import json
import logging
import re
import time
import traceback
from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, get_script_prefix, resolve

from lossquiz.ops.server.handler import Handler

SLOW_SECONDS = 5
ADDRESS = re.compile(r"(?P<scheme>\w+://)(?:\S*@)?(?P<host>[^\s/?#]*)\S*|(?<![\w.])(?P<path>/[^\s?]*)\S*")
# The databases' and the broker's errors whose first line tells of a connection or a disk, and never of a value.
PLAIN_SPOKEN = ("InterfaceError", "OperationalError")

logger = logging.getLogger("lossquiz.requests")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": ADDRESS.sub(_without_secrets, _message(record)),
            **getattr(record, "facts", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["errors"] = [{"error": _described(each), "trace": _trace(each)} for each in _chain(error)]
        return json.dumps(line)


def log_requests(get_response: Handler) -> Handler:
    """Logs every request at the level `info`, and a slow one as a warning."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        level = logging.WARNING if seconds > SLOW_SECONDS else logging.INFO
        if logger.isEnabledFor(level):
            route = f"/{request.resolver_match.route}" if request.resolver_match else None
            facts = {"method": request.method, "route": route, "status": response.status_code}
            logger.log(level, "Request", extra={"facts": facts | {"ms": round(1000 * seconds)}})
        return response

    return middleware


def _message(record: logging.LogRecord) -> str:
    if isinstance(record.args, tuple) and record.args:
        values = (_described(each) if isinstance(each, BaseException) else each for each in record.args)
        return str(record.msg) % tuple(values)
    return str(record.msg)  # Celery's named values include an exception's text, so they stay out


def _without_secrets(found: re.Match[str]) -> str:
    if found["scheme"]:
        return f"{found['scheme']}{found['host']}"
    try:
        return "/" + resolve("/" + found["path"].removeprefix(get_script_prefix())).route
    except Resolver404:
        return "/..."


def _described(error: BaseException) -> str:
    kind = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    text = str(error).partition("\n")[0] if kind.endswith(PLAIN_SPOKEN) else getattr(error, "strerror", None)
    return f"{kind}: {text}" if text else kind


def _trace(error: BaseException) -> list[str]:
    frames = traceback.walk_tb(error.__traceback__)
    return [f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}" for frame, line in frames]


def _chain(error: BaseException | None) -> list[BaseException]:
    found = []
    while error and error not in found:
        found.append(error)
        error = error.__cause__ or error.__context__
    return found

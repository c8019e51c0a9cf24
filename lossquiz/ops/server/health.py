"""`/healthz`: whether an answer could be stored now."""

import shutil

from django.conf import settings
from django.db import Error, connection, transaction
from django.http import HttpResponse

from lossquiz.core.refusal import Refusal
from lossquiz.core.work.ledger import Share
from lossquiz.core.work.turns import turn
from lossquiz.ops.server.handler import Handler
from lossquiz.ops.server.models import Installation

LEAST_ROOM = 2**20  # SQLite can go on writing over its old log for a while, on a disk that is already full


def healthz(get_response: Handler) -> Handler:
    """Answers the probe. It is middleware, because a probe comes over plain HTTP and under any host name."""
    return lambda request: _health() if request.path == "/healthz" else get_response(request)


def _health() -> HttpResponse:
    if not settings.DATABASE_URL and shutil.disk_usage(settings.DATA_FOLDER).free < LEAST_ROOM:
        return HttpResponse("The database's disk is full.\n", status=503, content_type="text/plain")
    try:
        with turn(Share("probes")):
            _write_and_take_back()
    except (Error, Refusal):
        return HttpResponse("The database does not answer, or cannot write.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


@transaction.atomic
def _write_and_take_back() -> None:
    if connection.vendor == "postgresql":  # a row could fit in an old page, but a table needs room on the disk
        with connection.cursor() as cursor:
            cursor.execute("CREATE TABLE server_probe AS SELECT 1")
            cursor.execute("DROP TABLE server_probe")
    else:
        Installation.objects.create(pk=0).delete()

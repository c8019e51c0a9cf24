from django.db import Error, connection
from django.http import HttpResponse

from lossquiz.server.handler import Handler


def healthz(get_response: Handler) -> Handler:
    """Middleware, because a probe comes over plain HTTP and under any host name."""
    return lambda request: _health() if request.path == "/healthz" else get_response(request)


def _health() -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")

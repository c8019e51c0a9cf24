"""The least that Django spends on a question cycle, with no maths: the yardstick of cycle.py.

`python floor.py` serves this module with granian on loopback, runs cycles against it, and prints the
server's CPU milliseconds for one. Needs django, granian, psutil and requests.
"""

import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import django
import psutil
import requests
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection, models, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from requests.adapters import HTTPAdapter, Retry

WARM_UP, CYCLES = 100, 800
PAGE = """<!doctype html><p>{{ user }}<table>{% for x, y in question.data %}<tr><td>{{ x }}<td>{{ y }}{% endfor %}
</table>{{ verdict.score }}<form method=post>{% csrf_token %}<input name=answer></form>"""

if __name__ == "__main__":
    folder = tempfile.TemporaryDirectory()
    os.environ["FLOOR_DATABASE"] = f"{folder.name}/floor.sqlite3"

settings.configure(
    SECRET_KEY="floor",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": os.environ["FLOOR_DATABASE"],
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    },
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {
                "context_processors": ["django.contrib.auth.context_processors.auth"],
                "loaders": [
                    (
                        "django.template.loaders.cached.Loader",
                        [("django.template.loaders.locmem.Loader", {"page": PAGE})],
                    )
                ],
            },
        }
    ],
)
django.setup()

from django.contrib.auth import get_user_model, login  # noqa: E402  (needs the settings above)


class Row(models.Model):
    """Stands in for a question, a submission, a verdict and a score."""

    user = models.ForeignKey(get_user_model(), models.CASCADE)
    data = models.JSONField(default=list)
    score = models.FloatField(default=0)

    class Meta:
        app_label = "floor"


def sign_in(request: HttpRequest) -> HttpResponse:
    login(request, get_user_model().objects.create(username="student"))
    return HttpResponse()


def question(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        made = Row.objects.create(user=request.user, data=[[x, 3 * x] for x in range(5)])
        return render(request, "page", {"question": made})
    asked = Row.objects.get(pk=1, user=request.user)
    with transaction.atomic():
        Row.objects.create(user=request.user, data=[request.POST["answer"]])
        verdict = Row.objects.create(user=request.user, score=1)
        Row.objects.filter(pk=asked.pk).update(score=models.F("score") + 1)
    return render(request, "page", {"question": asked, "verdict": verdict})


urlpatterns = [path("sign-in", sign_in), path("question", question)]
application = get_wsgi_application()


def cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in [server, *server.children(recursive=True)])


def run_cycles(browser: requests.Session, url: str, count: int) -> None:
    for _ in range(count):
        browser.get(url).raise_for_status()
        browser.post(url, {"answer": "1", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}).raise_for_status()


def measure() -> float:
    call_command("migrate", verbosity=0)
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--interface wsgi --host 127.0.0.1 --port {port} --blocking-threads 1 floor:application"
    server = psutil.Popen(
        [sys.executable, "-m", "granian", *options.split()], cwd=Path(__file__).parent, stdout=subprocess.DEVNULL
    )
    try:
        browser, site = requests.Session(), f"http://127.0.0.1:{port}"
        browser.mount(site, HTTPAdapter(max_retries=Retry(connect=9, backoff_factor=0.2)))  # until it has started
        browser.get(f"{site}/sign-in").raise_for_status()
        run_cycles(browser, f"{site}/question", WARM_UP)
        before = cpu_seconds(server)
        run_cycles(browser, f"{site}/question", CYCLES)
        return (cpu_seconds(server) - before) / CYCLES * 1000
    finally:
        browser.close()
        server.terminate()
        server.wait()


if __name__ == "__main__":
    print(f"{measure():.2f}")

"""The production web server: gunicorn, with everything loaded before it forks."""

import gc
import logging
import os
import resource
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.template.loader import get_template
from django.urls import reverse
from gunicorn.app.base import BaseApplication

from exercises.lessons import passage_for
from lossquiz.core.celery import app
from lossquiz.core.work import sweeper
from lossquiz.ops.server.expiry import delete_expired
from lossquiz.ops.server.fairness import with_slots

THREADS = 500  # made as they are needed. All but a few of them only wait for a turn or a slot
MOST_FILES, OTHER_FILES = 10_000, 100


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, address: str, processes: int, when_ready: Callable[[], None]) -> None:
        lifeline = os.pipe()
        self.options: dict[str, Any] = {
            "bind": address,
            "workers": processes,
            "worker_class": "gthread",
            "threads": THREADS,
            "worker_connections": _room_for_connections(),
            "keepalive": 75,  # longer than a proxy's, which would otherwise send into a closing connection
            "limit_request_line": 8190,  # an LMS sends long hints in the address
            "graceful_timeout": 5,
            "preload_app": True,
            "control_socket_disable": True,
            "loglevel": "warning",
            "on_starting": lambda _: _share_our_log(),
            "when_ready": lambda _: when_ready(),
            "pre_fork": lambda _server, _worker: connections.close_all(),
            "post_fork": lambda _server, _worker: _exit_with_parent(*lifeline),
        }
        if not settings.REDIS_URL:
            self.options["post_worker_init"] = lambda _: sweeper.start(delete_expired)
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Callable[..., object]:
        _load_what_every_process_needs()
        handler = with_slots(WSGIHandler())
        gc.freeze()  # or the collector would touch, and so copy, the memory that the processes share
        return handler


def _room_for_connections() -> int:
    """Raises the limit on open files, and says how many connections fit.

    Every browser keeps some open, and a busy process that is at its limit lets nobody else in.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files - OTHER_FILES


def _load_what_every_process_needs() -> None:
    """Loads code and templates before the fork, so that the processes share them."""
    reverse("home")
    app.loader.import_default_modules()
    passage_for("best-slope")
    get_template("classroom/question.html")


def _share_our_log() -> None:
    logger = logging.getLogger("gunicorn.error")
    logger.handlers, logger.propagate = [], True


def _exit_with_parent(reading_end: int, writing_end: int) -> None:
    """Ends this process when its parent is killed, which closes the pipe.

    The pipe ends when the parent is killed. Left to notice by itself, a process would hold the port for seconds.
    """

    def wait() -> None:
        os.read(reading_end, 1)
        os._exit(1)

    os.close(writing_end)
    threading.Thread(target=wait, name="lifeline", daemon=True).start()

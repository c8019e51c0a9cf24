"""A Celery worker, each of whose processes also sweeps."""

from typing import Any

import billiard
from celery import signals
from django.db import close_old_connections, connections

from lossquiz.core.celery import app
from lossquiz.core.work import sweeper
from lossquiz.ops.server.expiry import delete_expired


def run(processes: int) -> None:
    # A spawned process, as macOS would have, lacks Django, the secret key and the ledger that these share.
    billiard.set_start_method("fork", force=True)
    signals.worker_process_init.connect(_start_sweeper)
    signals.task_prerun.connect(_drop_broken_connections)
    connections.close_all()
    options = ["--without-gossip", "--without-mingle", "--without-heartbeat", f"--concurrency={processes}"]
    app.worker_main(["--quiet", "worker", *options])


def _start_sweeper(**_: Any) -> None:
    sweeper.start(delete_expired)


def _drop_broken_connections(**_: Any) -> None:
    close_old_connections()

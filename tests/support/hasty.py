"""`lossquiz` with a lease of one second in place of thirty, so that a test of a crash need not wait long."""

import os
import sys
from datetime import timedelta

from lossquiz.ops.cli import app
from lossquiz.ops.server.startup import set_up

if "--port" in sys.argv:
    os.environ["LOSSQUIZ_URL"] = f"http://127.0.0.1:{sys.argv[sys.argv.index('--port') + 1]}"
set_up()

from lossquiz.core import celery  # noqa: E402
from lossquiz.core.work import jobs, sweeper  # noqa: E402

jobs.LEASE, sweeper.PAUSE_SECONDS = timedelta(seconds=1), 0.3
if "TIME_LIMIT" in os.environ:
    celery.app.conf.task_time_limit = int(os.environ["TIME_LIMIT"])
app()

"""The Celery app. The database records what is to do, so the broker only wakes workers and may lose messages."""

import ssl

from celery import Celery
from django.conf import settings

# Celery's Django support would reconnect to the database for every task.
app = Celery("lossquiz", broker=settings.REDIS_URL or "memory://", fixups=[])
app.conf.update(
    # Workers take from the queues in turn, so publishing to a large class holds up no answer.
    task_queues={"grading": {}, "background": {}},
    task_routes={"*.grade_submissions": {"queue": "grading"}},
    task_default_queue="background",
    task_ignore_result=True,
    task_eager_propagates=True,
    task_time_limit=120,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    # A dead broker must not stall the request that publishes to it, nor stop a worker from sweeping.
    task_publish_retry=False,
    broker_transport_options={
        "max_retries": 0,
        "socket_timeout": 1,
        "socket_connect_timeout": 1,
        # A worker whose receipts to a dead Redis fail would never take a message again. The sweep needs none.
        "ack_emulation": False,
    },
    broker_use_ssl=settings.REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)
app.autodiscover_tasks(settings.INSTALLED_APPS)

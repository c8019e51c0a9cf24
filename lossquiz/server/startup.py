"""Brings Django and the database up to date before anything serves or works."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

MIGRATION_LOCK = 0x1055  # any number that this database uses for no other advisory lock


def prepare() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "lossquiz.settings"
    django.setup()
    from lossquiz.server.models import Installation

    with _one_at_a_time():
        call_command("migrate", verbosity=0, skip_checks=True)
        call_command("clearsessions", skip_checks=True)
        if settings.DATABASE_URL and not os.environ.get("LOSSQUIZ_SECRET_KEY"):
            shared, _ = Installation.objects.get_or_create(pk=1, defaults={"secret_key": settings.SECRET_KEY})
            settings.SECRET_KEY = shared.secret_key


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Servers and workers may all start at the same moment."""
    if settings.DATABASE_URL:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            connection.close()  # which frees the lock
    else:
        with open(settings.DATA_FOLDER / "migration.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

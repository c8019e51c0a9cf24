"""Brings Django and the database up to date before anything serves or works."""

import fcntl
import multiprocessing
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

Result = TypeVar("Result")
MIGRATION_LOCK = 0x1055  # any number that this database uses for no other advisory lock


def set_up() -> None:
    """Leaves the database as it is."""
    os.umask(0o077)  # the data folder may have been made by somebody else, and be open to all
    os.environ["DJANGO_SETTINGS_MODULE"] = "lossquiz.settings"
    django.setup()


def prepare() -> None:
    set_up()
    settings.SECRET_KEY = in_a_child(_update_database)


def in_a_child(work: Callable[..., Result], *arguments: object) -> Result:
    """For work before serving. Migrating alone leaves 25 MB behind, of which each web process would get a copy."""
    connection.close()
    with multiprocessing.get_context("fork").Pool(1) as child:
        return child.apply(work, arguments)


def _update_database() -> str:
    """Gives the secret key."""
    from lossquiz.operations.queues import grant_one_more_try
    from lossquiz.server.models import Installation

    with one_at_a_time():
        call_command("migrate", verbosity=0, skip_checks=True)
        call_command("clearsessions", skip_checks=True)
        grant_one_more_try()
        if settings.GIVEN_KEY:
            return settings.SECRET_KEY
        shared, _ = Installation.objects.get_or_create(pk=1, defaults={"secret_key": settings.SECRET_KEY})
        return shared.secret_key


@contextmanager
def one_at_a_time() -> Iterator[None]:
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

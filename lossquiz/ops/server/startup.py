"""Brings Django and the database up to date before anything serves or works."""

import atexit
import fcntl
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import django
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, connections, transaction
from django.db.backends.signals import connection_created

from lossquiz.ops.server.poolers import keep_nothing_if_pooled

Result = TypeVar("Result")
MIGRATION_LOCK = 0x1055  # any number that this database uses for no other advisory lock


def set_up() -> None:
    """Sets Django up, and leaves the database as it is."""
    os.umask(0o077)  # the data folder may have been made by somebody else, and be open to all
    os.environ["DJANGO_SETTINGS_MODULE"] = "lossquiz.settings"
    # With no proxy variable at all, `requests` asks macOS for its proxies, which crashes a forked process.
    if not any(value for name, value in os.environ.items() if name.lower().endswith("_proxy")):
        os.environ["no_proxy"] = "*"
    connection_created.connect(keep_nothing_if_pooled)
    django.setup()
    atexit.register(connections.close_all)  # which has SQLite move its log into the database's file


def prepare() -> None:
    set_up()
    sys.setswitchinterval(0.0005)  # a thread waits this long for one that calculates, after every query
    settings.SECRET_KEY = in_a_child(_update_database)


def in_a_child(work: Callable[..., Result], *arguments: object) -> Result:
    """Does work in a child process. Migrating alone leaves 25 MB behind, of which each web process would get a copy."""
    connection.close()
    with multiprocessing.get_context("fork").Pool(1) as child:
        return child.apply(work, arguments)


def _update_database() -> str:
    """Migrates and tidies the database, and gives the secret key."""
    from lossquiz.ops.operations.queues import grant_one_more_try
    from lossquiz.ops.server.models import Installation

    with one_at_a_time():
        call_command(_Migrate(), verbosity=0, skip_checks=True)
        call_command("clearsessions", skip_checks=True)
        grant_one_more_try()
        if settings.GIVEN_KEY:
            return settings.SECRET_KEY
        shared, _ = Installation.objects.get_or_create(pk=1, defaults={"secret_key": settings.SECRET_KEY})
        return shared.secret_key


class _Migrate(migrate.Command):
    def migration_progress_callback(self, *_: Any, **__: Any) -> None:
        settle_checks()


def settle_checks() -> None:
    """What a commit between migrations would do: make the checks that are due, and defer the next ones again."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Locks out other servers and workers that are starting.

    Servers and workers may all start at the same moment. On PostgreSQL all inside is one transaction.
    """
    if settings.DATABASE_URL:
        with transaction.atomic(), connection.cursor() as cursor:  # behind a pooler, a session's lock outlives us
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
    else:
        with open(settings.DATA_FOLDER / "migration.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

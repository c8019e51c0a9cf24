"""A pooler such as PgBouncer may give each transaction another session, so nothing can be left in one."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


def keep_nothing_if_pooled(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Adapts a new connection to a pooler, which is known by the made-up process number in its greeting."""
    if connection.vendor != "postgresql":
        return
    session = connection.connection
    if session.execute("SELECT pg_backend_pid()").fetchone()[0] != session.info.backend_pid:
        session.prepare_threshold = None
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True

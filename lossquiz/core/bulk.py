"""Writes many rows by one repeated statement, for a transaction that other writers are waiting behind.

The ORM's bulk methods spend nine tenths of their time on building SQL for each value. These take plain values only.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model


def insert_all(rows: Sequence[Model]) -> None:
    """The rows do not learn their ids."""
    if rows:
        fields = [field for field in rows[0]._meta.concrete_fields if not field.primary_key]
        places = ", ".join(["%s"] * len(fields))
        _repeat(f"INSERT INTO {_table(rows)} ({', '.join(map(_column, fields))}) VALUES ({places})", rows, fields)


def update_all(rows: Sequence[Model], names: Sequence[str]) -> None:
    if rows:
        fields, id = [rows[0]._meta.get_field(name) for name in names], rows[0]._meta.pk
        changes = ", ".join(f"{_column(field)} = %s" for field in fields)
        _repeat(f"UPDATE {_table(rows)} SET {changes} WHERE {_column(id)} = %s", rows, [*fields, id])


def _repeat(statement: str, rows: Sequence[Model], fields: Sequence[Any]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    stored = [(field.attname, cache(partial(field.get_db_prep_save, connection=database))) for field in fields]
    with database.cursor() as cursor:
        cursor.executemany(statement, [[as_stored(getattr(row, name)) for name, as_stored in stored] for row in rows])


def _table(rows: Sequence[Model]) -> str:
    return connection.ops.quote_name(rows[0]._meta.db_table)


def _column(field: Any) -> str:
    return connection.ops.quote_name(field.column)

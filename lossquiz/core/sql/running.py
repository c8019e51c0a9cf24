"""Runs a statement. A list among its values stands for a bracketed list, as in `id IN %s`."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField

_MOMENT: "DateTimeField[Any, Any]" = DateTimeField()


def rows(statement: str, *values: object) -> list[Any]:
    """The rows as the database's driver gives them, which is right for numbers and text."""
    with _cursor(statement, values) as cursor:
        return list(cursor.fetchall())


def change(statement: str, *values: object) -> int:
    """Says how many rows were changed."""
    with _cursor(statement, values) as cursor:
        return int(cursor.rowcount)


def _cursor(statement: str, values: Sequence[object]) -> Any:
    database, places, given = connections[DEFAULT_DB_ALIAS], [], []
    for value in values:
        if isinstance(value, list):
            places.append(f"({', '.join(['%s'] * len(value)) or 'NULL'})")
            given += value
        else:
            places.append("%s")
            given.append(_MOMENT.get_db_prep_value(value, database) if isinstance(value, datetime) else value)
    cursor = database.cursor()
    cursor.execute(statement % tuple(places), given)
    return cursor

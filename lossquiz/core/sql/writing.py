"""Writes instances by statements that are written out once. They send no signals, and take plain values only."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def insert(row: Model) -> None:
    database, (statement, fields) = connections[DEFAULT_DB_ALIAS], _insertion(type(row))
    values = [field.get_db_prep_save(field.pre_save(row, True), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(f'{statement} RETURNING "{row._meta.pk.column}"', values)
        ((row.pk,),) = cursor.fetchall()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert_all(rows: Sequence[Model]) -> None:
    """The rows do not learn their ids."""
    if rows:
        _repeat(*_insertion(type(rows[0])), rows)


def upsert_all(rows: Sequence[Model]) -> None:
    """Inserts each row, or replaces the one that has its primary key."""
    if rows:
        _repeat(*_upsertion(type(rows[0])), rows)


def update_all(rows: Sequence[Model], names: Sequence[str]) -> None:
    if rows:
        model = rows[0]._meta
        fields: list[Any] = [model.get_field(name) for name in names]
        changes = ", ".join(f'"{field.column}" = %s' for field in fields)
        _repeat(f'UPDATE {model.db_table} SET {changes} WHERE "{model.pk.column}" = %s', [*fields, model.pk], rows)


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})", fields


@cache
def _upsertion(model: type[Model]) -> tuple[str, list[Any]]:
    statement, fields = _insertion(model)
    changes = ", ".join(f'"{field.column}" = excluded."{field.column}"' for field in fields if not field.primary_key)
    return f'{statement} ON CONFLICT ("{model._meta.pk.column}") DO UPDATE SET {changes}', fields


def _repeat(statement: str, fields: Sequence[Any], rows: Sequence[Model]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    stored = [(field.attname, _storing(field, database, len(rows))) for field in fields]
    values = [[as_stored(getattr(row, name)) for name, as_stored in stored] for row in rows]
    with database.cursor() as cursor:
        if len(values) == 1:  # psycopg's pipeline costs more than one row
            cursor.execute(statement, values[0])
        else:
            cursor.executemany(statement, values)


def _storing(field: Any, database: Any, count: int) -> Any:
    """What gives a value as it is stored. Among many rows, most values repeat."""
    prepare = partial(field.get_db_prep_save, connection=database)
    return cache(prepare) if count > 1 and field.get_internal_type() != "JSONField" else prepare

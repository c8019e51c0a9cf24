"""Makes the tables as the backup's release had them, fills them, and migrates on: all in one transaction."""

from collections.abc import Iterator
from io import BufferedReader
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DataError,
    IntegrityError,
    ProgrammingError,
    connection,
    connections,
    transaction,
)
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BinaryField, DateField, DecimalField, DurationField, Field, Model, TimeField, UUIDField

from lossquiz.core.refusal import Refusal
from lossquiz.ops.server.backup import archive, schema
from lossquiz.ops.server.models import Installation
from lossquiz.ops.server.startup import one_at_a_time, settle_checks

# What a site writes by being started and looked at.
NOT_DATA = (
    "accounts_wrongguess",
    "auth_permission",
    "axes_",
    "django_",
    "lti_signingkey",
    "server_installation",
    "ui_sentform",
)
WRITTEN_AS_TEXT = (BinaryField, DateField, DecimalField, DurationField, TimeField, UUIDField)
UNFIT = (DataError, IntegrityError, OverflowError, ProgrammingError, TypeError, ValidationError, ValueError)

quoted = connection.ops.quote_name


def restore(file: BufferedReader) -> archive.Header:
    header, tables = archive.read(file)
    models = schema.models_after(header.migrations)
    # SQLite changes a schema only with its checks off, and cannot turn them off inside a transaction.
    with one_at_a_time(), connection.constraint_checks_disabled(), transaction.atomic():
        _drop_empty_installation()
        _migrate(only=header.migrations)
        _fill(models, tables)
        _migrate()
        if header.secret_key:
            Installation.objects.update_or_create(pk=1, defaults={"secret_key": header.secret_key})
        if connection.vendor == "postgresql":  # or it would plan the first queries for empty tables
            connection.cursor().execute("ANALYZE")
    connection.close()  # which frees SQLite's log, now as large as the data
    return header


def _drop_empty_installation() -> None:
    models = schema.models_after(schema.applied_migrations())
    if any(model._base_manager.exists() for name, model in models.items() if not name.startswith(NOT_DATA)):
        raise Refusal("This database holds data already. Restore into a new LOSSQUIZ_DATA folder or an empty database.")
    with connection.schema_editor() as editor:
        for name in models:
            editor.execute(editor.sql_delete_table % {"table": quoted(name)})
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.flush()


def _migrate(only: schema.Migrations | None = None) -> None:
    executor = MigrationExecutor(connection, lambda *_: settle_checks())
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(None, [step for step in plan if only is None or (step[0].app_label, step[0].name) in only])


def _fill(models: dict[str, type[Model]], tables: Iterator[archive.Table]) -> None:
    left = dict(models)
    try:
        for table in tables:
            if table.name not in left:
                raise Refusal(f"The backup has a table {table.name!r} that its migrations do not make.")
            _insert(table, schema.fields_of(left.pop(table.name)))
        if left:
            raise Refusal(f"The backup lacks the table {min(left)}.")
        connection.check_constraints()
    except UNFIT as error:
        raise Refusal(f"The backup holds something that this database cannot take: {error}") from error
    for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
        connection.cursor().execute(statement)


def _insert(table: archive.Table, fields: dict[str, "Field[Any, Any]"]) -> None:
    if sorted(table.columns) != sorted(fields):
        raise Refusal(f"The columns of {table.name} in the backup are not those that its migrations make.")
    rows = _as_stored(table, fields)
    target = f"{quoted(table.name)} ({', '.join(map(quoted, table.columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(f"DELETE FROM {quoted(table.name)}")  # a migration may have put rows in
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.connection.executemany(f"INSERT INTO {target} VALUES ({', '.join('?' * len(fields))})", rows)


def _as_stored(table: archive.Table, fields: dict[str, "Field[Any, Any]"]) -> Iterator[list[Any]]:
    in_order = enumerate(fields[column] for column in table.columns)
    as_text = [(index, field) for index, field in in_order if isinstance(field, WRITTEN_AS_TEXT)]
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up again for each value
    for row in table.rows:
        for index, field in as_text:
            if (text := row[index]) is not None:
                value = bytes.fromhex(text) if isinstance(field, BinaryField) else field.to_python(text)
                row[index] = field.get_db_prep_save(value, database)
        yield row

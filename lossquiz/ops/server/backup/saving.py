"""Copies every table as it was at one moment. It holds no lock that a writer waits for, and migrates nothing."""

import os
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.db.models import BinaryField, JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from lossquiz.core.refusal import Refusal
from lossquiz.ops.server.backup import archive, schema


def save_as(path: Path) -> int:
    """Writes a backup to a file. The file appears whole or not at all, and only its owner may read it."""
    _require_replaceable(path)
    with tempfile.TemporaryDirectory(prefix=".lossquiz-", dir=path.parent) as folder:
        draft = Path(folder) / "backup"
        draft.touch(0o600)
        with draft.open("wb") as file:
            rows = save(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return rows


def save(file: IO[bytes]) -> int:
    """Writes a backup to a stream, and gives the number of rows."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]  # the usual mode takes the write lock
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False  # even a pooler keeps this one session
        if not (migrations := schema.applied_migrations()):
            raise Refusal("There is no installation here. Set LOSSQUIZ_DATA or DATABASE_URL as the site has them.")
        header = archive.Header(
            release=version("lossquiz"), made_at=timezone.now(), migrations=migrations, secret_key=settings.GIVEN_KEY
        )
        return archive.write(file, header, map(_table, schema.models_after(migrations).values()))


def _table(model: type[Model]) -> archive.Table:
    fields = schema.fields_of(model)
    # JSON travels as the text that it is, which also keeps JSON's null apart from SQL's.
    values = [Cast(each.name, TextField()) if isinstance(each, JSONField) else each.attname for each in fields.values()]
    at_a_time = 20 if any(isinstance(each, BinaryField) for each in fields.values()) else 500  # pictures are large
    rows = model._base_manager.order_by("pk").values_list(*values).iterator(chunk_size=at_a_time)
    return archive.Table(model._meta.db_table, list(fields), rows)


def _require_replaceable(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise Refusal(f"{path} is not a file. Name the file to write.")
    with path.open("rb") as file:
        try:
            if file.peek(1):
                archive.read(file)
        except Refusal:
            raise Refusal(f"{path} exists and is not a backup, so it is left alone. Choose another name.") from None

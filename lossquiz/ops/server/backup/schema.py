"""The tables as a set of migrations left them, which need not be as today's models have them."""

from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from lossquiz.core.refusal import Refusal

Migrations = set[tuple[str, str]]


def applied_migrations() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Migrations) -> dict[str, type[Model]]:
    """The models as they are after these migrations, by table name."""
    loader = MigrationLoader(None)
    if unknown := migrations - loader.graph.nodes.keys():
        raise Refusal(f"The data is from a later release, with the migration {'.'.join(min(unknown))}. Upgrade first.")
    found = loader.graph.make_state(sorted(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.managed and not model._meta.proxy}


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """The model's fields, by column name."""
    return {str(field.column): field for field in model._meta.local_fields if field.concrete and not field.generated}

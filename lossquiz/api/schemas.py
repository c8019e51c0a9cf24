"""What schemas are made of: kinds of text for a request, and for a reply, the fields of the record that it shows."""

from collections.abc import Callable
from datetime import datetime
from functools import reduce
from typing import Annotated, Any, TypeVar, get_type_hints

from django.db import models
from ninja import Field, Schema
from pydantic import StringConstraints, create_model

# Any constraint makes pydantic check that the text is valid Unicode.
Text = Annotated[str, StringConstraints(min_length=0)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00-\x1f]*$")]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00]*$")]

Shown = TypeVar("Shown", bound=Schema)
COLUMNS: dict[Any, type] = {
    models.IntegerField | models.ForeignKey: int,
    models.DecimalField | models.FloatField: float,
    models.CharField | models.TextField: str,
    models.BooleanField: bool,
    models.DateTimeField: datetime,
}


def showing(record: type, paths: str) -> Callable[[type[Shown]], type[Shown]]:
    """Adds a model's or dataclass's attributes to a schema, with their types. `user.email` is shown as `email`.

    Ninja's `ModelSchema` follows no path, and would say that every id and every blank text may be null.
    """
    fields: dict[str, Any] = {
        path.split(".")[-1]: (reduce(_type_of, path.split("."), record), Field(alias=path)) for path in paths.split()
    }
    return lambda schema: create_model(schema.__name__, __base__=schema, __doc__=schema.__doc__, **fields)


def _type_of(record: Any, name: str) -> Any:
    if isinstance(attribute := getattr(record, name, None), property):
        return get_type_hints(attribute.fget)["return"]
    if not issubclass(record, models.Model):
        return get_type_hints(record)[name]
    column = record._meta.get_field(name)
    if column.is_relation and name == column.name:
        return column.related_model
    kind = next(kind for columns, kind in COLUMNS.items() if isinstance(column, columns))
    return kind | None if column.null else kind

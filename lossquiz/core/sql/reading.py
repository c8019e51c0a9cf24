"""Queries that are written out once, and give what the ORM would."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC
from decimal import Decimal
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.http import Http404

from lossquiz.core.sql.running import rows

Row = TypeVar("Row", bound=Model)


class _Table(NamedTuple):
    model: type[Model]
    alias: str
    parent: int = -1  # the place of the table that it is joined to
    relation: Any = None


class _Query:
    """The model's table is called by the model's name in `where`, and each joined one by its relation's."""

    def __init__(self, model: type[Model], where: str, related: Iterable[str]) -> None:
        self._where, self._tables = where, [_Table(model, str(model._meta.model_name))]
        for path in related:
            self._place(path)

    @property
    def _columns(self) -> list[tuple[_Table, Any]]:
        raise NotImplementedError

    def _place(self, path: str) -> int:
        """Where the table at the end of a path such as `item__problem_set` is. It is joined if it is new."""
        place = 0
        for name in filter(None, path.split("__")):
            relation: Any = self._tables[place].model._meta.get_field(name)
            if (table := _Table(relation.related_model, name, place, relation)) not in self._tables:
                self._tables.append(table)
            place = self._tables.index(table)
        return place

    @cached_property
    def _statement(self) -> str:
        first, *joined = self._tables
        columns = ", ".join(f'"{table.alias}"."{field.column}"' for table, field in self._columns)
        joins = " ".join(map(self._join, joined))
        return f'SELECT {columns} FROM {first.model._meta.db_table} "{first.alias}" {joins} WHERE {self._where}'

    def _join(self, table: _Table) -> str:
        parent, relation = self._tables[table.parent], table.relation
        if relation.concrete:
            own, theirs = relation.target_field, relation
        else:
            own, theirs = relation.field, relation.field.target_field
        match = f'"{table.alias}"."{own.column}" = "{parent.alias}"."{theirs.column}"'
        return f'LEFT JOIN {table.model._meta.db_table} "{table.alias}" ON {match}'

    @cached_property
    def _readers(self) -> list[tuple[int, Callable[[Any], Any]]]:
        return [(index, read) for index, (_, field) in enumerate(self._columns) if (read := _reader(field))]

    def _rows(self, values: Sequence[object]) -> list[list[Any]]:
        found = [list(row) for row in rows(self._statement, *values)]
        for row in found:
            for index, read in self._readers:
                if row[index] is not None:
                    row[index] = read(row[index])
        return found


class Values(_Query):
    """As `values_list`."""

    def __init__(self, model: type[Model], fields: str, where: str) -> None:
        self._paths = [path.rpartition("__") for path in fields.split()]
        super().__init__(model, where, [path for path, _, _ in self._paths])

    @property
    def _columns(self) -> list[tuple[_Table, Any]]:
        tables = [(self._tables[self._place(path)], name) for path, _, name in self._paths]
        return [(table, table.model._meta.get_field(name)) for table, name in tables]

    def __call__(self, *values: object) -> list[list[Any]]:
        return self._rows(values)


class Select(_Query, Generic[Row]):
    """Gives instances, with what is `related` to them as by `select_related`. Their fields in `defer` are left out."""

    def __init__(self, model: type[Row], where: str, related: Iterable[str] = (), defer: Collection[str] = ()) -> None:
        super().__init__(model, where, related)
        self._defer = defer

    @cached_property
    def _fields(self) -> list[list[Any]]:
        own, *others = (list(table.model._meta.concrete_fields) for table in self._tables)
        return [[field for field in own if field.name not in self._defer], *others]

    @property
    def _columns(self) -> list[tuple[_Table, Any]]:
        return [(table, field) for table, fields in zip(self._tables, self._fields, strict=True) for field in fields]

    @cached_property
    def _layout(self) -> list[tuple[_Table, list[str], slice, int]]:
        """Each table with its fields' names, their place in a row, and the place of its primary key."""
        layout, start = [], 0
        for table, fields in zip(self._tables, self._fields, strict=True):
            span, start = slice(start, start + len(fields)), start + len(fields)
            layout.append(
                (table, [each.attname for each in fields], span, span.start + fields.index(table.model._meta.pk))
            )
        return layout

    def __call__(self, *values: object) -> list[Row]:
        return [self._instance(row) for row in self._rows(values)]

    def first(self, *values: object) -> Row | None:
        return next(iter(self(*values)), None)

    def or_404(self, *values: object) -> Row:
        if (found := self.first(*values)) is None:
            raise Http404
        return found

    def _instance(self, row: list[Any]) -> Any:
        made: list[Any] = []
        for table, names, span, key in self._layout:
            made.append(None if row[key] is None else table.model.from_db(DEFAULT_DB_ALIAS, names, row[span]))
            if table.relation and made[table.parent] is not None:
                table.relation.set_cached_value(made[table.parent], made[-1])
        return made[0]


def _reader(field: Any) -> Callable[[Any], Any] | None:
    """What turns the driver's value into the field's, where they differ on SQLite or PostgreSQL."""
    match field.get_internal_type():
        case "JSONField":
            return json.loads
        case "DateTimeField":
            return lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        case "DecimalField":
            places = Decimal(10) ** -field.decimal_places
            return lambda number: Decimal(str(number)).quantize(places)
    return None

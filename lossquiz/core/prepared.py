"""Queries that are written out once. Building one costs the ORM several times what it takes to run it.

This leans on the compiler's internals, which is why Django is held to one minor version.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import ModelIterable, get_related_populators

Row = TypeVar("Row")
FIRST_STAND_IN = 31_991  # fits every integer column, and is no constant in any query


class prepared(Generic[Row]):
    """Decorates a function from numbers, texts and lists of them to a query for models or for tuples.

    The function must do nothing with its arguments but filter by them. Calling it then gives the rows.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build, self._compiled = build, cache(self._compile)

    def __call__(self, *arguments: int | str | Sequence[int]) -> list[Row]:
        lists = tuple(isinstance(argument, list) for argument in arguments)
        if any(isinstance(argument, list) and len(argument) != 1 for argument in arguments):
            return list(self._build(*arguments))  # a batch, which is worth building
        sql, parameters, read = self._compiled(lists)
        values = {
            str(stand_in): argument[0] if isinstance(argument, list) else argument
            for stand_in, argument in enumerate(arguments, FIRST_STAND_IN)
        }
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [values.get(str(each), each) for each in parameters])
            return read(cursor.fetchall())

    def _compile(self, lists: tuple[bool, ...]) -> tuple[str, Sequence[Any], Callable[[list[Any]], list[Row]]]:
        query = self._build(*([number] if is_list else number for number, is_list in enumerate(lists, FIRST_STAND_IN)))
        compiler: Any = query.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        make: Any = _model_maker(compiler) if query._iterable_class is ModelIterable else tuple
        return sql, parameters, lambda rows: [make(row) for row in compiler.apply_converters(rows, converters)]


def _model_maker(compiler: Any) -> Callable[[list[Any]], Model]:
    model, columns = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[index][0].target.attname for index in columns]
    # The stubs describe a later Django.
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def make(row: list[Any]) -> Model:
        instance: Model = model.from_db(DEFAULT_DB_ALIAS, names, [row[index] for index in columns])
        for populator in related:
            populator.populate(row, instance)
        return instance

    return make

"""Plain SQL, for the few statements that every answer needs, and for many rows that other writers wait behind.

The ORM takes several times as long to build a query as the database takes to run it. Columns and joins come from the
models, so a new field needs nothing here. Everything else uses the ORM.
"""

from lossquiz.core.sql.reading import Select, Values
from lossquiz.core.sql.running import change, rows
from lossquiz.core.sql.writing import insert, insert_all, update_all, upsert_all

__all__ = ["Select", "Values", "change", "insert", "insert_all", "rows", "update_all", "upsert_all"]

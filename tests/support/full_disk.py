from django.db import OperationalError, connection


def refusing_rows_of(model):
    """Inside it, the database has no room for one table's new rows."""

    def refuse(execute, statement, *rest):
        if statement.replace('"', "").startswith(f"INSERT INTO {model._meta.db_table} "):
            raise OperationalError("database or disk is full")
        return execute(statement, *rest)

    return connection.execute_wrapper(refuse)

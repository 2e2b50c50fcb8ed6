"""The few statements that every action runs, compiled once and sent straight to the driver.

`Connection.execute` spends several times as long on each as the database does. Values go and come back unconverted, so
this suits only text, numbers and bytes.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler


class Prepared:
    def __init__(self, statement: ClauseElement, columns: Sequence[str] | None = None) -> None:
        """`columns` are those that an insert or an update sets."""
        self._statement, self._columns = statement, columns
        self._compiled: dict[str, tuple[str, Sequence[str] | None]] = {}

    def rows(self, connection: Connection, **values: Any) -> list[Any]:
        """Run it, and return its rows as plain tuples."""
        return self._run(connection, values)[0]

    def count(self, connection: Connection, **values: Any) -> int:
        """Run it, and return how many rows it changed."""
        return self._run(connection, values)[1]

    def _run(self, connection: Connection, values: dict[str, Any]) -> tuple[list[Any], int]:
        dialect = connection.dialect
        sql, order = self._compiled.get(dialect.name) or self._compile(dialect)
        cursor = connection.connection.cursor()
        try:
            cursor.execute(sql, values if order is None else [values[name] for name in order])
            return list(cursor.fetchall()) if cursor.description else [], cursor.rowcount
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error) from error
        finally:
            cursor.close()

    def _compile(self, dialect: Dialect) -> tuple[str, Sequence[str] | None]:
        compiled = self._statement.compile(dialect=dialect, column_keys=self._columns)
        assert isinstance(compiled, SQLCompiler)
        return self._compiled.setdefault(dialect.name, (compiled.string, compiled.positiontup))

"""Copying a whole database into one SQLite file, while it is in use."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, insert, inspect, select, text
from sqlalchemy.exc import DBAPIError

from tussle.problems import Problem
from tussle.store.database import Store

_ROWS_AT_A_TIME = 500


def dated_backup(data_dir: Path, reason: str) -> Path:
    return data_dir / "backups" / f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


def sqlite_store(file: Path) -> Store:
    return Store(URL.create("sqlite", database=str(file)))


def back_up(store: Store, file: Path) -> Path:
    """Write a consistent snapshot of the database. If that fails, no partial file is left."""
    if file.exists():
        raise Problem("already_exists", f"{file} exists already. Choose another name for the backup.")
    draft = file.with_name(f"{file.name}.{os.getpid()}.part")
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.touch(mode=0o600)  # It holds webhooks' URLs and secrets.
        (_copy_sqlite if store.file else _copy_postgresql)(store, draft)
        _end_epochs(draft)
        return draft.replace(file)
    except OSError as error:
        raise Problem("storage_read_only", f"The backup cannot be written to {file}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()


def _copy_sqlite(store: Store, file: Path) -> None:
    with store.read() as connection, closing(sqlite3.connect(file)) as copy:
        source = connection.connection.driver_connection
        assert source is not None
        try:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # Leaves no separate write-ahead log file.
        except sqlite3.Error as error:
            raise DBAPIError(None, None, error) from error


def _copy_postgresql(store: Store, file: Path) -> None:
    from tussle.store.upgrading import migrate

    with closing(sqlite_store(file)) as copy, store.read() as source, copy.write() as target:
        source.execution_options(isolation_level="REPEATABLE READ")
        migrate(target, source.execute(text("SELECT version_num FROM alembic_version")).scalar_one())
        tables = MetaData()
        tables.reflect(target, only=lambda name, _: name != "alembic_version")
        copy_rows(tables, source, target)


def _end_epochs(file: Path) -> None:
    """However the backup comes back into use, it gets new epochs, so followers know that the feed has gone back."""
    with closing(sqlite_store(file)) as copy, copy.write() as connection:
        if any(column["name"] == "epoch" for column in inspect(connection).get_columns("campaigns")):
            connection.execute(text("UPDATE campaigns SET epoch = NULL"))


def copy_rows(tables: MetaData, source: Connection, target: Connection) -> None:
    for table in tables.sorted_tables:
        with source.execute(select(table).execution_options(yield_per=_ROWS_AT_A_TIME)) as rows:
            for batch in rows.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in batch])

"""Connections and transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

from tussle.store.errors import as_problems
from tussle.store.writer import Writer

LOCK_WAIT_SECONDS = 5
_QUEUE_WAIT_SECONDS = 15
_SCHEMA_LOCK = 0x70551E


class Store:
    """One database. The modules beside this one hold the queries, and take a connection from `read` or `write`."""

    def __init__(self, url: URL, *, foreign_keys: bool = True) -> None:
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.engine = _sqlite_engine(url, foreign_keys) if self.file else _postgresql_engine(url)
        self._writer = Writer(self.engine, _QUEUE_WAIT_SECONDS)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with as_problems(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction, on disk when the block ends, and rolled back if it raises.

        SQLite has one writer at a time. On PostgreSQL, start with `campaigns.lock` to be the campaign's only one.
        """
        with as_problems(), self._writer.write() if self.file else self.engine.begin() as connection:
            yield connection

    @contextmanager
    def change_schema(self) -> Iterator[Connection]:
        """A transaction that only one process can be in at a time, for creating or migrating the tables."""
        with self.write() as connection:
            if self.file is None:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")
            yield connection

    def close(self) -> None:
        self.engine.dispose()


def _sqlite_engine(url: URL, foreign_keys: bool) -> Engine:
    connect_args = {"isolation_level": None, "timeout": LOCK_WAIT_SECONDS}
    engine = create_engine(
        url, connect_args=connect_args, pool_size=4, max_overflow=60, pool_use_lifo=True, hide_parameters=True
    )
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    pragmas = f"PRAGMA foreign_keys={foreign_keys}; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
    event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
    return engine


def _postgresql_engine(url: URL) -> Engine:
    engine = create_engine(
        url,
        connect_args={"connect_timeout": LOCK_WAIT_SECONDS},
        pool_size=10,
        max_overflow=5,
        pool_timeout=_QUEUE_WAIT_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    event.listen(engine, "connect", _set_up_postgresql)
    return engine


def _set_up_postgresql(connection: Any, _: Any) -> None:
    # The idle timeout frees a campaign that is locked by a process that has frozen or lost its network.
    connection.execute(f"SET lock_timeout = '{_QUEUE_WAIT_SECONDS}s'; SET idle_in_transaction_session_timeout = '120s'")
    connection.commit()

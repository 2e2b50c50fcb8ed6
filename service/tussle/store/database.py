"""Connections and transactions."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event

from tussle.problems import Problem
from tussle.store.errors import as_problems
from tussle.store.writer import Writer

LOCK_WAIT_SECONDS = 5
ANSWER_SECONDS = 12  # For one statement on PostgreSQL.
LONG_ANSWER_SECONDS = 600  # The same, for a restore, a migration or removing a campaign.
_QUEUE_WAIT_SECONDS = 15
_MOST_KEPT_LOG_BYTES = 8 * 2**20  # Twice the size at which SQLite starts its write-ahead log again.
_SCHEMA_LOCK = 0x70551E


class Store:
    """One database. The modules beside this one hold the queries, and take a connection from `read` or `write`."""

    def __init__(self, url: URL, *, foreign_keys: bool = True, answer_seconds: float = ANSWER_SECONDS) -> None:
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        if self.file:
            self.engine = _sqlite_engine(url, foreign_keys)
        else:
            from tussle.store.postgresql import postgresql_engine

            self.engine = postgresql_engine(url, answer_seconds)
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

    def give_back_space(self) -> None:
        """Call this after deleting much. SQLite's file shrinks only when its write-ahead log is moved into it.

        This waits for nobody. If the database is in use, a later commit moves the log instead.
        """
        if self.file:
            with suppress(Problem), self.read() as connection:
                try:
                    connection.exec_driver_sql("PRAGMA busy_timeout=0")
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    connection.exec_driver_sql(f"PRAGMA busy_timeout={LOCK_WAIT_SECONDS * 1000:.0f}")

    def close(self) -> None:
        self.engine.dispose()


def _sqlite_engine(url: URL, foreign_keys: bool) -> Engine:
    connect_args = {"isolation_level": None, "timeout": LOCK_WAIT_SECONDS}
    engine = create_engine(
        url,
        connect_args=connect_args,
        pool_timeout=_QUEUE_WAIT_SECONDS,
        pool_size=4,
        max_overflow=60,
        pool_use_lifo=True,
        hide_parameters=True,
    )
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    pragmas = f"PRAGMA foreign_keys={foreign_keys}; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
    pragmas += f"; PRAGMA journal_size_limit={_MOST_KEPT_LOG_BYTES}"
    event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
    return engine

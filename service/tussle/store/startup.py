"""Opening a database: check it before touching it, create or migrate it, and make the default campaign."""

import errno
import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Connection, inspect, make_url, text
from sqlalchemy.exc import ArgumentError

from tussle.problems import Problem
from tussle.settings import DEFAULT_CAMPAIGN
from tussle.store import campaigns, schema
from tussle.store.backup import back_up, dated_backup
from tussle.store.database import ANSWER_SECONDS, Store
from tussle.store.errors import storage_problem

FILE_NAME = "tussle.sqlite3"
OLDEST_SQLITE = (3, 26, 0)

_CHECKED_UP_TO_BYTES = 64 * 2**20  # Checking a larger file would slow every start. Queries still report damage.


def database_url(data_dir: Path, database: str | None = None) -> URL:
    if not database:
        return URL.create("sqlite", database=str(data_dir / FILE_NAME))
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise Problem("invalid_request", "Give the database as postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE.")


def connect(url: URL, answer_seconds: float = ANSWER_SECONDS) -> Store:
    """Return a store without checking or migrating its database."""
    if url.get_backend_name() == "sqlite" and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        advice = (
            f"This Python has SQLite {found}, and Tussle needs {needed} or later. Install a newer Python or SQLite."
        )
        raise Problem("storage_unavailable", advice)
    try:
        return Store(url, answer_seconds=answer_seconds)
    except ImportError:
        advice = 'PostgreSQL needs its driver. In the folder of Tussle, run: pip install ".[postgres]"'
        raise Problem("storage_unavailable", advice) from None


def open_store(data_dir: Path, database: str | None = None, answer_seconds: float = ANSWER_SECONDS) -> Store:
    """Check, create or migrate the database. If it cannot be used, raise a `Problem` and change nothing."""
    store = connect(database_url(data_dir, database), answer_seconds)
    try:
        if store.file:
            make_folder(store.file.parent)
        _prepare(store, data_dir)
    except BaseException:
        store.close()
        raise
    return store


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        code = "storage_full" if error.errno == errno.ENOSPC else "storage_read_only"
        raise Problem(code, f"The folder {folder} cannot be made: {error.strerror}.") from error


def checked_revision(store: Store) -> str | None:
    """The schema's revision, or `None` for an empty database. This only reads."""
    with store.read() as connection:
        revision = _revision(connection)
        small = store.file is not None and store.file.stat().st_size <= _CHECKED_UP_TO_BYTES
        if small and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise storage_problem("storage_damaged")
    return revision


def _prepare(store: Store, data_dir: Path) -> None:
    revision = checked_revision(store)
    if revision not in (None, schema.REVISIONS[-1]):
        from tussle.store.upgrading import upgrade

        upgrade(store, back_up(store, dated_backup(data_dir, "before-upgrade")))
    if store.file:
        _shrink_on_deleting(store)
        with store.read() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    with store.change_schema() as connection:
        if revision is None and _revision(connection) is None:
            # The current tables are created directly, because running the migrations imports Alembic, which is slow.
            schema.metadata.create_all(connection, checkfirst=False)
            connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"))
            connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": schema.REVISIONS[-1]})
        campaigns.ensure(connection, DEFAULT_CAMPAIGN)
        campaigns.start_missing_epochs(connection)


def _shrink_on_deleting(store: Store) -> None:
    """An older file has to be rebuilt once. If there is no room for that, it is tried again at the next start."""
    with suppress(Problem), store.read() as connection:
        if not connection.exec_driver_sql("PRAGMA auto_vacuum").scalar():
            connection.exec_driver_sql("PRAGMA auto_vacuum=FULL")
            if connection.exec_driver_sql("PRAGMA auto_vacuum").scalar() == 0:
                connection.exec_driver_sql("VACUUM")


def _revision(connection: Connection) -> str | None:
    names = set(inspect(connection).get_table_names())
    if not names:
        return None
    if not names >= {"alembic_version", "campaigns"}:
        raise Problem("storage_damaged", "That database belongs to another program. Give Tussle an empty one.")
    revision = connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
    if revision not in schema.REVISIONS:
        detail = "The database was written by a newer release of Tussle, and has been left as it is. Upgrade Tussle."
        raise Problem("storage_newer", detail)
    return str(revision)

"""Running migrations. Importing this imports Alembic, so it happens only when one is due."""

import logging
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from tussle.problems import Problem
from tussle.store.database import LONG_ANSWER_SECONDS, Store

MIGRATIONS = Path(__file__).parent / "migrations"


def migrate(connection: Connection, revision: str = "head") -> None:
    """All in the caller's transaction: both databases can roll a change of schema back."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def upgrade(store: Store, backup: Path) -> None:
    # SQLite alters a table by dropping and remaking it, and with foreign keys on that would delete every dependent row.
    unchecked = Store(store.engine.url, foreign_keys=False, answer_seconds=LONG_ANSWER_SECONDS)
    with closing(unchecked), unchecked.change_schema() as connection:
        migrate(connection)
        if store.file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Problem("internal_error", "The upgrade would have broken the database, and has been rolled back.")
    logging.getLogger("tussle").warning("The database was upgraded. A copy from before is in %s", backup)

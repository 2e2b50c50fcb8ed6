"""The built-in engine's database: the service's SQLite file, in a folder that is in the browser's memory."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import delete

from tussle.problems import Problem
from tussle.settings import DEFAULT_CAMPAIGN
from tussle.store import Store, open_store, schema
from tussle.store.startup import FILE_NAME

_CHANGE_COUNTER = slice(24, 28)  # In the header of an SQLite file.
_MOST_FREE_PAGES = 1024
# SQLite moves rows between neighbouring pages as it deletes, and whatever moves has to be stored again.
_SMALL_PAGES = "PRAGMA page_size=1024"


class Database:
    def __init__(self, folder: Path, image: bytes) -> None:
        """Open the file whose content is `image`, and create or migrate its tables. `folder` is emptied first."""
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        self._file = folder / FILE_NAME
        self._file.write_bytes(image)
        if not image:
            with closing(sqlite3.connect(self._file)) as empty:
                empty.executescript(f"{_SMALL_PAGES}; VACUUM")
        self.store = open_store(folder)
        shutil.rmtree(folder / "backups", ignore_errors=True)  # The storage still has the copy from before an upgrade.
        # With no write-ahead log, the one file has every commit. Deleted rows become zeros, which take no storage.
        _run(self.store, "PRAGMA journal_mode=MEMORY", "PRAGMA secure_delete=ON", "PRAGMA synchronous=OFF")
        _run(self.store, "PRAGMA auto_vacuum=INCREMENTAL")  # Pages that a commit moved would have to be stored again.

    def commits(self) -> bytes:
        """A value that changes with every commit."""
        with self._file.open("rb", buffering=0) as file:
            return file.read(_CHANGE_COUNTER.stop)[_CHANGE_COUNTER]

    def image(self) -> bytes:
        return self._file.read_bytes()

    def shrink(self) -> None:
        """Give back the room of a large deletion. A small one's room is used again by the next actions."""
        with self.store.read() as connection:
            free = connection.exec_driver_sql("PRAGMA freelist_count").scalar_one()
        if free > _MOST_FREE_PAGES:
            _run(self.store, "VACUUM")


def image_from_backup(backup: bytes, scratch: Path) -> bytes:
    """The default campaign of a backup, without its keys and webhooks, which must never enter a Foundry world."""
    from tussle.store.restoring import restore

    scratch.mkdir(parents=True, exist_ok=True)
    try:
        (scratch / "backup").write_bytes(backup)
        restore(scratch / "backup", scratch / "data")
        with closing(open_store(scratch / "data")) as store:
            with store.write() as connection:
                connection.execute(delete(schema.campaigns).where(schema.campaigns.c.name != DEFAULT_CAMPAIGN))
                connection.execute(delete(schema.keys))
                connection.execute(delete(schema.webhooks))
            _run(store, "PRAGMA journal_mode=DELETE", _SMALL_PAGES, "VACUUM")
        return (scratch / "data" / FILE_NAME).read_bytes()
    except Problem as problem:
        if problem.code != "storage_damaged":
            raise
        raise Problem(problem.code, "That file is damaged, or is not a Tussle backup. Nothing was changed.") from None
    finally:
        shutil.rmtree(scratch)


def _run(store: Store, *statements: str) -> None:
    with store.read() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)

"""Restoring a backup. A copy of the data that it replaces is always kept."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import delete, text, update

from tussle.problems import Problem
from tussle.store import campaigns, keys, schema
from tussle.store.backup import back_up, copy_rows, dated_backup
from tussle.store.database import LONG_ANSWER_SECONDS, Store
from tussle.store.startup import FILE_NAME, database_url, open_store


def restore(backup: Path, data_dir: Path, database: str | None = None) -> Path:
    """Return where the replaced data now is. A backup from either database goes into either."""
    with tempfile.TemporaryDirectory() as scratch, closing(_opened_copy(backup, Path(scratch))) as source:
        target, kept = _backed_up_target(data_dir, database)
        with closing(target), source.read() as old, target.write() as new:
            if target.file is None:
                new.execute(text("LOCK TABLE campaigns IN EXCLUSIVE MODE"))
            revoked = keys.revoked_digests(new)
            for table in reversed(schema.metadata.sorted_tables):
                new.execute(delete(table))
            copy_rows(schema.metadata, old, new)
            keys.revoke_digests(new, revoked)
            new.execute(
                update(schema.campaigns).values(epoch=None)
            )  # A file that was copied by hand still has its own.
            campaigns.start_missing_epochs(new)
    return kept


def _opened_copy(backup: Path, scratch: Path) -> Store:
    """Open a copy of the backup, because opening may migrate it and the original must not change."""
    if not backup.stat().st_size:
        raise Problem("storage_damaged", f"{backup} is empty, so it is not a backup. Nothing was changed.")
    for suffix in ("", "-wal"):  # A database that was copied by hand may have its latest actions in the -wal file.
        if (part := Path(f"{backup}{suffix}")).exists():
            shutil.copyfile(part, scratch / f"{FILE_NAME}{suffix}")
    try:
        return open_store(scratch)
    except Problem as problem:
        if problem.code != "storage_damaged":
            raise
        raise Problem(problem.code, f"{backup} is damaged, or is not a Tussle backup. Nothing was changed.") from None


def _backed_up_target(data_dir: Path, database: str | None) -> tuple[Store, Path]:
    """Back up or move aside the current database. Return the store to restore into, and the kept copy."""
    url, kept = database_url(data_dir, database), dated_backup(data_dir, "before-restore")
    try:
        store = open_store(data_dir, database, LONG_ANSWER_SECONDS)
    except Problem as problem:
        if problem.code not in ("storage_damaged", "storage_newer") or url.get_backend_name() != "sqlite":
            raise
        _move_aside(str(url.database), kept)
        return open_store(data_dir, database), kept
    try:
        return store, back_up(store, kept)
    except BaseException:
        store.close()
        raise


def _move_aside(file: str, kept: Path) -> None:
    try:
        kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for suffix in ("", "-wal", "-shm"):
            if Path(file + suffix).exists():
                shutil.move(file + suffix, f"{kept}{suffix}")
    except OSError as error:
        raise Problem("storage_busy", f"{file} cannot be moved aside: {error.strerror}. Stop Tussle first.") from error

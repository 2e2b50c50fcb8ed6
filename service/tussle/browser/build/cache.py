"""What earlier builds made, by the digest of its inputs. One build uses it at a time, and the others wait."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

_KEPT_DAYS = 30
_WAIT_SECONDS = 1800


class Cache:
    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder, self._connection = folder, connection
        self._today = int(time.time() // 86_400)

    def get(self, key: bytes) -> bytes | None:
        self._connection.execute(
            "UPDATE made SET used = ? WHERE key = ? AND used != ?", (self._today, key, self._today)
        )
        row = self._connection.execute("SELECT content FROM made WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def put(self, key: bytes, content: bytes) -> None:
        self._connection.execute("REPLACE INTO made VALUES (?, ?, ?)", (key, self._today, content))

    def forget_the_unused(self) -> None:
        self._connection.execute("DELETE FROM made WHERE used < ?", (self._today - _KEPT_DAYS,))


def key_of(*inputs: object) -> bytes:
    return hashlib.sha256(repr(inputs).encode()).digest()


def cache_folder() -> Path:
    return Path(
        os.environ.get("TUSSLE_CACHE_DIR") or platformdirs.user_cache_path("tussle", appauthor=False)
    ).absolute()


@contextmanager
def open_cache() -> Iterator[Cache]:
    folder = cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "engine.sqlite3", timeout=_WAIT_SECONDS)) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("CREATE TABLE IF NOT EXISTS made (key BLOB PRIMARY KEY, used INTEGER, content BLOB)")
        cache = Cache(folder, connection)
        yield cache
        cache.forget_the_unused()

"""The built-in engine's Python half. `scripts/engine.js` is the other, and stores the chunks that this one makes."""

import logging
from pathlib import Path
from typing import Any

from flask import Flask

from tussle.api.context import Service
from tussle.browser.app import KEY, call_app, create_app
from tussle.browser.chunks import ChunkWriter
from tussle.browser.database import Database, image_from_backup
from tussle.browser.odds import OddsElsewhere, OddsNeeded
from tussle.browser.trimming import trim
from tussle.settings import Settings

Result = dict[str, Any]


class Engine:
    """A result that has a `chunk` must not be shown before that is stored. If it is not stored, `load` again."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._settings = folder, Settings(data_dir=folder / "data", key=KEY)
        self._odds = OddsElsewhere()
        self._app: Flask | None = None
        self._database: Database | None = None
        self._writer: ChunkWriter | None = None  # None if there is no storage.

    def load(self, chunks: list[dict[str, Any]] | None) -> Result:
        """Start again from what the storage holds. With `None`, there is no storage and no chunks are made."""
        if chunks is not None:
            self._writer = ChunkWriter.after({chunk["number"]: chunk["text"] for chunk in chunks})
        self._open(self._writer.image if self._writer else b"")
        return {}

    def answer(self, method: str, path: str, headers: dict[str, str], body: bytes, odds: bytes | None = None) -> Result:
        assert self._app is not None
        before, self._odds.result = self._opened.commits(), odds
        try:
            answer = call_app(self._app, method, path, headers, body)._asdict()
        except OddsNeeded as needed:
            return {"odds": needed.kind, "body": needed.calculation}
        return answer if self._opened.commits() == before else answer | self._changes()

    def backup(self) -> Result:
        return {"body": self._opened.image()}

    def restore(self, latest: int | None, body: bytes | None = None) -> Result:
        """Replace the database with a backup, or with an empty one. `latest` is the storage's highest number."""
        self._open(b"" if body is None else image_from_backup(body, self._folder / "restoring"))
        self._writer = None if latest is None else ChunkWriter(latest)
        return self._changes()

    @property
    def _opened(self) -> Database:
        assert self._database is not None
        return self._database

    def _open(self, image: bytes) -> None:
        if self._database:
            self._database.store.close()
        self._database = Database(self._settings.data_dir, image)
        self._app = self._app or create_app(self._settings, self._database.store, self._odds)
        self._app.extensions["tussle"] = Service(self._settings, self._database.store, self._odds)

    def _changes(self) -> Result:
        try:
            trim(self._opened.store)
        except Exception:  # The request has succeeded, and must still be stored and answered.
            logging.getLogger("tussle").exception("Old history could not be trimmed.")
        self._opened.shrink()
        return {"chunk": self._writer.next_chunk(self._opened.image())._asdict()} if self._writer else {}

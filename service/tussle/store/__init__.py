"""Storage, on SQLite or PostgreSQL through one code path."""

from tussle.store.database import Store
from tussle.store.startup import open_store

__all__ = ["Store", "open_store"]

"""A database for one test: SQLite always, and PostgreSQL too where TEST_POSTGRES_URL names a server to use."""

import os
import secrets
from contextlib import contextmanager

from sqlalchemy import create_engine, make_url, text

SERVER = os.environ.get("TEST_POSTGRES_URL")
BACKENDS = ("sqlite", "postgresql") if SERVER else ("sqlite",)


@contextmanager
def postgresql_database():
    """The URL of a new, empty database, which is dropped afterwards."""
    url, name = make_url(SERVER), f"tussle_test_{secrets.token_hex(6)}"
    server = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with server.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
    try:
        yield url.set(database=name).render_as_string(hide_password=False)
    finally:
        with server.connect() as connection:
            connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
        server.dispose()


def database_flags(database):
    return ("--database", database) if database else ()

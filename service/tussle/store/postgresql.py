"""Connections to PostgreSQL, with a limit on every wait. Importing this imports its driver."""

from typing import Any

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import URL, Engine, create_engine, event

CONNECT_SECONDS = 5
PING_SECONDS = 3
LOCK_SECONDS = 10

_POOL_SECONDS = 15


class _Connection(psycopg.Connection[Any]):
    """A server that has frozen enforces none of its own time-outs, and its machine still answers TCP's keep-alives."""

    answer_seconds: float = CONNECT_SECONDS

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        limit = PING_SECONDS if self.autocommit else self.answer_seconds  # Only the pool's ping uses autocommit.
        try:
            return super().wait(gen, interval, limit if timeout is None else timeout)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.close()
            raise


def postgresql_engine(url: URL, answer_seconds: float) -> Engine:
    engine = create_engine(
        url,
        connect_args={"connect_timeout": CONNECT_SECONDS},
        pool_size=10,
        max_overflow=5,
        pool_timeout=_POOL_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, arguments: list[Any], options: dict[str, Any]) -> _Connection:
        connection = _Connection.connect(*arguments, **options)
        # The idle timeout frees a campaign that is locked by a process that has frozen or lost its network.
        connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'; SET idle_in_transaction_session_timeout = '120s'")
        connection.commit()
        connection.answer_seconds = answer_seconds
        return connection

    return engine

"""SQLite's single writer. Threads write one at a time, and queued writes share one commit and so one disk flush.

The queue is here because SQLite waits for its lock by polling, which is slow and unfair.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy import Connection, Engine, text

from tussle.store.errors import code_of, storage_problem
from tussle.store.prepared import Prepared

SHARED_FOR_SECONDS = 0.05  # No write joins an older transaction. With an empty queue, a write commits at once.
MOST_COMMIT_SECONDS = 30  # After this, a write that shares a commit stops waiting for a disk that has frozen.

_BEGIN = Prepared(text("BEGIN IMMEDIATE"))
_SAVEPOINT = Prepared(text("SAVEPOINT write"))
_RELEASE = Prepared(text("RELEASE write"))
_ROLL_BACK = Prepared(text("ROLLBACK TO write"))


class _Transaction:
    """One transaction, shared by one or more writes."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._started = engine, time.monotonic()
        self._connection: Connection | None = None
        self._closing = ExitStack()  # Closing it commits, and raising through it rolls back.
        self._ended = threading.Event()
        self._failure: str | None = None

    @property
    def is_joinable(self) -> bool:
        return self._connection is not None and time.monotonic() - self._started < SHARED_FOR_SECONDS

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """If the block raises, its own changes are rolled back and those of earlier writes stay."""
        with self._later_write(self._connection) if self._connection else self._first_write() as connection:
            yield connection

    def commit(self) -> None:
        try:
            with self._failing_all_writes():
                self._closing.close()
        finally:
            self._ended.set()

    def wait(self, seconds: float) -> None:
        if not self._ended.wait(seconds):
            raise storage_problem("storage_unavailable")
        if self._failure:
            raise storage_problem(self._failure)

    @contextmanager
    def _first_write(self) -> Iterator[Connection]:
        with ExitStack() as closing:
            connection = closing.enter_context(self._engine.begin())
            _BEGIN.rows(connection)
            yield connection
            self._connection, self._closing = connection, closing.pop_all()

    @contextmanager
    def _later_write(self, connection: Connection) -> Iterator[Connection]:
        with self._failing_all_writes():
            _SAVEPOINT.rows(connection)
        try:
            yield connection
        except BaseException as error:
            with self._failing_all_writes(error):  # After a full disk, SQLite may have rolled everything back.
                _ROLL_BACK.rows(connection)
                _RELEASE.rows(connection)
            raise
        with self._failing_all_writes():
            _RELEASE.rows(connection)

    @contextmanager
    def _failing_all_writes(self, cause: BaseException | None = None) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._failure = code_of(getattr(cause or error, "orig", None)) or "storage_unavailable"
            self._connection = None
            with self._closing:
                raise


class Writer:
    def __init__(self, engine: Engine, most_wait: float) -> None:
        self._engine, self._most_wait = engine, most_wait
        self._guard = threading.Lock()
        self._queue: deque[threading.Event] = deque()  # The first thread is the one that is writing.
        self._open_transaction: _Transaction | None = None

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Wait for the shared commit, even if the block raises: its error may rest on others' uncommitted writes."""
        self._wait_in_queue()
        transaction, self._open_transaction = self._open_transaction or _Transaction(self._engine), None
        try:
            with transaction.write() as connection:
                yield connection
        finally:
            self._leave_queue(transaction)
            transaction.wait(MOST_COMMIT_SECONDS)

    def _wait_in_queue(self) -> None:
        is_first = threading.Event()
        with self._guard:
            self._queue.append(is_first)
            self._queue[0].set()
        if not is_first.wait(self._most_wait):
            with self._guard:
                if not is_first.is_set():
                    self._queue.remove(is_first)
                    raise storage_problem("storage_busy")

    def _leave_queue(self, transaction: _Transaction) -> None:
        with self._guard:
            if len(self._queue) > 1 and transaction.is_joinable:
                self._open_transaction = transaction
                self._wake_next()
                return
        try:
            transaction.commit()
        finally:
            with self._guard:
                self._wake_next()

    def _wake_next(self) -> None:
        self._queue.popleft()
        if self._queue:
            self._queue[0].set()

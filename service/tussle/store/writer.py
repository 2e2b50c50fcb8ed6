"""SQLite's one writer. Threads take turns, and those who are queued share a commit, so one flush serves them all.

They queue here because SQLite's own wait for its lock polls, and so is slow and unfair.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy import Connection, Engine, text

from tussle.store.faults import code_of, storage_problem
from tussle.store.prepared import Prepared

SHARED_FOR_SECONDS = 0.05  # No turn joins a transaction that is older. One with nobody behind it commits at once.

_BEGIN = Prepared(text("BEGIN IMMEDIATE"))
_SAVEPOINT = Prepared(text("SAVEPOINT turn"))
_RELEASE = Prepared(text("RELEASE turn"))
_TAKE_BACK = Prepared(text("ROLLBACK TO turn"))


class _Transaction:
    """The work of one or more turns."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._started = engine, time.monotonic()
        self._connection: Connection | None = None
        self._closing = ExitStack()  # Closing it commits, and raising through it rolls back.
        self._ended = threading.Event()
        self._failure: str | None = None

    @property
    def has_room(self) -> bool:
        return self._connection is not None and time.monotonic() - self._started < SHARED_FOR_SECONDS

    @contextmanager
    def turn(self) -> Iterator[Connection]:
        """If the block raises, its own work is taken back and that of earlier turns stays."""
        with self._later_turn(self._connection) if self._connection else self._first_turn() as connection:
            yield connection

    def commit(self) -> None:
        try:
            with self._fails_everyone():
                self._closing.close()
        finally:
            self._ended.set()

    def wait(self) -> None:
        self._ended.wait()
        if self._failure:
            raise storage_problem(self._failure)

    @contextmanager
    def _first_turn(self) -> Iterator[Connection]:
        with ExitStack() as closing:
            connection = closing.enter_context(self._engine.begin())
            _BEGIN.rows(connection)
            yield connection
            self._connection, self._closing = connection, closing.pop_all()

    @contextmanager
    def _later_turn(self, connection: Connection) -> Iterator[Connection]:
        with self._fails_everyone():
            _SAVEPOINT.rows(connection)
        try:
            yield connection
        except BaseException as error:
            with self._fails_everyone(error):  # After a full disk, SQLite may have rolled back every turn already.
                _TAKE_BACK.rows(connection)
                _RELEASE.rows(connection)
            raise
        with self._fails_everyone():
            _RELEASE.rows(connection)

    @contextmanager
    def _fails_everyone(self, cause: BaseException | None = None) -> Iterator[None]:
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
        self._queue: deque[threading.Event] = deque()  # The first has the turn.
        self._handed_on: _Transaction | None = None

    @contextmanager
    def turn(self) -> Iterator[Connection]:
        """It ends only once its transaction has. So does one that raises, which may have read what others wrote."""
        self._wait_for_turn()
        transaction, self._handed_on = self._handed_on or _Transaction(self._engine), None
        try:
            with transaction.turn() as connection:
                yield connection
        finally:
            self._end_turn(transaction)
            transaction.wait()

    def _wait_for_turn(self) -> None:
        called = threading.Event()
        with self._guard:
            self._queue.append(called)
            self._queue[0].set()
        if not called.wait(self._most_wait):
            with self._guard:
                if not called.is_set():
                    self._queue.remove(called)
                    raise storage_problem("storage_busy")

    def _end_turn(self, transaction: _Transaction) -> None:
        with self._guard:
            if len(self._queue) > 1 and transaction.has_room:
                self._handed_on = transaction
                self._call_next()
                return
        try:
            transaction.commit()
        finally:
            with self._guard:
                self._call_next()

    def _call_next(self) -> None:
        self._queue.popleft()
        if self._queue:
            self._queue[0].set()

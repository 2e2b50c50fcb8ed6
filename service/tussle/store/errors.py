"""Turns database errors into problems that say what went wrong and what to do."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from tussle.problems import Problem

_ADVICE = {
    "storage_full": "The disk that holds the database is full. Nothing was changed. Free some space and try again.",
    "storage_read_only": "The database or its folder is read-only. Nothing was changed. Allow writing to it, or "
    "choose another folder with --data-dir.",
    "storage_busy": "Another program has the database locked. Nothing was changed. Close that program and try again.",
    "storage_damaged": "The database is damaged, and has been left as it is. Put a backup in its place with "
    "`tussle restore`, or start afresh with another --data-dir.",
    "storage_unavailable": "The database cannot be reached. Check that its disk has room and its server is up.",
}
_CODES = {  # By SQLite's result code, or PostgreSQL's SQLSTATE.
    **dict.fromkeys(("SQLITE_FULL", "53100"), "storage_full"),
    **dict.fromkeys(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "25006", "42501"), "storage_read_only"),
    **dict.fromkeys(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01"), "storage_busy"),
    **dict.fromkeys(("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"), "storage_damaged"),
}


def storage_problem(code: str) -> Problem:
    return Problem(code, _ADVICE[code])


def code_of(error: BaseException | None) -> str | None:
    sqlite_name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    return _CODES.get(getattr(error, "sqlstate", None) or sqlite_name)


@contextmanager
def as_problems() -> Iterator[None]:
    try:
        yield
    except PoolTimeout as error:
        raise storage_problem("storage_busy") from error
    except DBAPIError as error:
        code = code_of(error.orig)
        if code is None and isinstance(error, IntegrityError | ProgrammingError):
            raise  # This is a bug in Tussle, not a storage failure.
        raise storage_problem(code or "storage_unavailable") from error

"""The log: one entry for each accepted action. Every query uses an index, so a long log stays fast."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update

from tussle.store.prepared import Prepared
from tussle.store.schema import log
from tussle.store.values import from_json, inflate, unpack

PAGE_BYTES = 2**20  # Of JSON. A page ends before the reply that would pass this, unless that is its first.
_ADDED_BYTES = 200  # Room beside each reply for `at`, `undone` and the page's own fields.

_CAMPAIGN = log.c.campaign == bindparam("owner")
_ENCOUNTER = (_CAMPAIGN, log.c.encounter == bindparam("fight"))
_ENTRY = (*_ENCOUNTER, log.c.revision == bindparam("number"))

_INSERT = Prepared(insert(log))
_BY_KEY = Prepared(select(log.c.fingerprint, log.c.reply).where(_CAMPAIGN, log.c.idempotency_key == bindparam("key")))
_BY_MARK = select(log.c.revision).where(*_ENCOUNTER, log.c.once == bindparam("mark"))
_EARLIER = log.alias()
_BELOW = select(_EARLIER.c.revision).where(  # Null if that entry has been trimmed.
    _EARLIER.c.campaign == log.c.campaign,
    _EARLIER.c.encounter == log.c.encounter,
    _EARLIER.c.revision == log.c.undo_below,
)
_TO_UNDO = select(_BELOW.scalar_subquery().label("undo_below"), log.c.checkpoint, log.c.reply).where(*_ENTRY)
_MARK_UNDONE = update(log).where(*_ENTRY).values(undone=True, once=None)
_REPLIES = select(log.c.at, log.c.undone, log.c.reply)
_ONE = _REPLIES.where(*_ENTRY)
_AFTER_REVISION = _REPLIES.where(*_ENCOUNTER, log.c.revision > bindparam("after")).order_by(log.c.revision)
_IN_RANGE = (log.c.cursor > bindparam("after"), log.c.cursor <= bindparam("up_to"))
_AFTER_CURSOR = _REPLIES.where(_CAMPAIGN, *_IN_RANGE).order_by(log.c.cursor)


class Entry(NamedTuple):
    """A row as it is written; `schema.py` explains the columns."""

    campaign: str
    encounter: str
    revision: int
    at: str
    undo_below: int | None
    inputs: str
    checkpoint: str | None
    reply: bytes
    cursor: int | None = None
    undone: bool = False
    once: str | None = None
    idempotency_key: str | None = None
    fingerprint: str | None = None


class Undoable(NamedTuple):
    below: int | None
    checkpoint: dict[str, Any]
    reply: dict[str, Any]


class Page(NamedTuple):
    entries: list[dict[str, Any]]
    more: bool


def append(connection: Connection, entry: Entry) -> None:
    _INSERT.rows(connection, **entry._asdict())


def append_all(connection: Connection, entries: Iterable[Entry]) -> None:
    """Insert the entries in one batch, because on PostgreSQL each statement is a round trip."""
    if rows := [entry._asdict() for entry in entries]:
        connection.execute(insert(log), rows)


def by_idempotency_key(connection: Connection, campaign: str, key: str) -> tuple[str, dict[str, Any]] | None:
    """The fingerprint of the request that used the key, and its reply."""
    for fingerprint, reply in _BY_KEY.rows(connection, owner=campaign, key=key):
        return fingerprint, unpack(reply)
    return None


def marked(connection: Connection, campaign: str, encounter: str, mark: str) -> int | None:
    """The revision that carries this `once` mark and has not been undone."""
    return connection.execute(_BY_MARK, {"owner": campaign, "fight": encounter, "mark": mark}).scalar()


def undoable(connection: Connection, campaign: str, encounter: str, revision: int) -> Undoable:
    row = connection.execute(_TO_UNDO, {"owner": campaign, "fight": encounter, "number": revision}).one()
    return Undoable(row.undo_below, from_json(row.checkpoint), unpack(row.reply))


def latest_setup(connection: Connection, campaign: str, encounter: str, undo_top: int | None) -> int | None:
    """Above `undo_top`, an entry that has a checkpoint and is not undone can only be a set-up."""
    above = (log.c.revision > (undo_top or 0), log.c.undo_below == undo_top)
    query = select(log.c.revision).where(*_ENCOUNTER, *above, log.c.checkpoint.is_not(None), ~log.c.undone)
    latest = query.order_by(log.c.revision.desc()).limit(1)
    return connection.execute(latest, {"owner": campaign, "fight": encounter}).scalar()


def mark_undone(connection: Connection, campaign: str, encounter: str, revision: int) -> None:
    connection.execute(_MARK_UNDONE, {"owner": campaign, "fight": encounter, "number": revision})


def one(connection: Connection, campaign: str, encounter: str, revision: int) -> dict[str, Any] | None:
    row = connection.execute(_ONE, {"owner": campaign, "fight": encounter, "number": revision}).first()
    return None if row is None else _reply(row, inflate(row.reply))


def after_revision(connection: Connection, campaign: str, encounter: str, after: int, limit: int) -> Page:
    where = {"owner": campaign, "fight": encounter, "after": after}
    with connection.execute(_AFTER_REVISION.limit(limit + 1), where) as rows:
        return _page(rows, limit)


def after_cursor(connection: Connection, campaign: str, after: int, up_to: int, limit: int) -> Page:
    where = {"owner": campaign, "after": after, "up_to": up_to}
    with connection.execute(_AFTER_CURSOR.limit(limit + 1), where) as rows:
        return _page(rows, limit)


def count(connection: Connection, campaign: str, encounter: str) -> int:
    return connection.execute(
        select(func.count()).where(*_ENCOUNTER), {"owner": campaign, "fight": encounter}
    ).scalar_one()


def inputs(
    connection: Connection, campaign: str, encounter: str, after: int, up_to: int
) -> Iterator[tuple[str, Any, Any]]:
    """Each entry's time, inputs and reply, oldest first."""
    query = select(log.c.at, log.c.inputs, log.c.reply).where(
        *_ENCOUNTER, log.c.revision > after, log.c.revision <= up_to
    )
    for row in connection.execute(query.order_by(log.c.revision), {"owner": campaign, "fight": encounter}):
        yield row.at, from_json(row.inputs), unpack(row.reply)


def _page(rows: Iterable[Any], limit: int) -> Page:
    entries: list[dict[str, Any]] = []
    size = 0
    for row in rows:
        text = inflate(row.reply)
        size += len(text) + _ADDED_BYTES
        if len(entries) == limit or (entries and size > PAGE_BYTES):
            return Page(entries, more=True)
        entries.append(_reply(row, text))
    return Page(entries, more=False)


def _reply(row: Any, text: bytes) -> dict[str, Any]:
    return {**from_json(text), "at": row.at, "undone": row.undone}

"""Where the log of a trimmed encounter starts, and the queries that trim it.

An encounter with no row here has its whole log, which starts from an empty encounter.
"""

from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, literal_column, select, update

from tussle.rules import Encounter, dump_encounter, load_encounter
from tussle.store.encounters import StoredEncounter
from tussle.store.prepared import Prepared
from tussle.store.schema import encounters, log, log_starts
from tussle.store.values import from_json, to_json

_START = (log_starts.c.campaign == bindparam("owner"), log_starts.c.encounter == bindparam("fight"))
_LOG = (log.c.campaign == bindparam("owner"), log.c.encounter == bindparam("fight"))
_ENCOUNTER = (encounters.c.campaign == bindparam("owner"), encounters.c.id == bindparam("fight"))

_GET = select(log_starts.c.revision, log_starts.c.state).where(*_START)
_UPDATE = update(log_starts).where(*_START)
_PRESENT_STATE = select(encounters.c.state).where(*_ENCOUNTER).scalar_subquery()
_KEEP_STATE = Prepared(update(log_starts).where(*_START, log_starts.c.state.is_(None)).values(state=_PRESENT_STATE))
_IS_UNDO = log.c.inputs.contains('"action":{"type":"undo"')  # In users' text, the quotation marks would be escaped.
_UNDOING = select(log.c.revision, log.c.undone, _IS_UNDO).where(*_LOG).order_by(log.c.revision)
_TRIMMING = (
    delete(log).where(*_LOG, log.c.revision <= bindparam("cut")),
    update(encounters).where(*_ENCOUNTER, encounters.c.undo_top <= bindparam("cut")).values(undo_top=None),
)
_SIZE = (
    func.length(log.c.reply)
    + func.length(log.c.inputs)
    + func.coalesce(func.length(log.c.checkpoint), literal_column("0"))
)
_NEWEST_FIRST = Prepared(
    select(log.c.campaign, log.c.encounter, log.c.revision, _SIZE).order_by(literal_column("rowid").desc())
)


class Start(NamedTuple):
    """An encounter as it stood after `revision`, which is the last one that its log leaves out."""

    revision: int
    encounter: Encounter


def get(connection: Connection, stored: StoredEncounter) -> Start:
    for revision, state in connection.execute(_GET, _where(stored)).all():
        return Start(revision, stored.encounter if state is None else load_encounter(from_json(state)))
    return Start(0, Encounter())


def put(connection: Connection, stored: StoredEncounter, start: Start) -> None:
    """Make the log start there, and delete its earlier entries. Undo then stops at that point."""
    state = None if start.revision == stored.revision else to_json(dump_encounter(start.encounter))
    values = {"revision": start.revision, "state": state}
    if not connection.execute(_UPDATE, _where(stored) | values).rowcount:
        connection.execute(insert(log_starts), {"campaign": stored.campaign, "encounter": stored.id, **values})
    for statement in _TRIMMING:
        connection.execute(statement, _where(stored) | {"cut": start.revision})


def before_a_change(connection: Connection, stored: StoredEncounter) -> None:
    """An empty log starts from the present state, which is not stored twice. So copy it before it changes."""
    if stored.exists and stored.undo_top is None:
        _KEEP_STATE.rows(connection, **_where(stored))


def possible(connection: Connection, stored: StoredEncounter) -> list[tuple[int, int]]:
    """Each revision that the log could start after, oldest first, with the number of entries that would remain.

    A log cannot start between an action or a set-up and its undo, since the undo could then not be replayed.
    """
    rows = connection.execute(_UNDOING, _where(stored)).all()
    awaiting_undo = accumulate(is_undone - is_undo for _, is_undone, is_undo in rows[:-1])
    cuts = [(rows[place][0], len(rows) - place - 1) for place, count in enumerate(awaiting_undo) if not count]
    return [*cuts, (stored.revision, 0)]


def newest_first(connection: Connection) -> list[tuple[str, str, int, int]]:
    """The campaign, encounter, revision and size of every entry, from the last one stored. Only for SQLite."""
    return _NEWEST_FIRST.rows(connection)


def _where(stored: StoredEncounter) -> dict[str, str]:
    return {"owner": stored.campaign, "fight": stored.id}

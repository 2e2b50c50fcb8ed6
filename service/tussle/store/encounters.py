"""Each encounter's present state."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from tussle.problems import Problem
from tussle.rules import Encounter, dump_encounter, load_encounter
from tussle.store import campaigns
from tussle.store.prepared import Prepared
from tussle.store.schema import encounters, log, log_starts
from tussle.store.values import from_json, timestamp, to_json

_THIS = (encounters.c.campaign == bindparam("owner"), encounters.c.id == bindparam("encounter"))
_SAVED = ("revision", "cursor", "undo_top", "round", "combatants", "updated", "state")
_GET = Prepared(select(*encounters.c["state", "revision", "cursor", "undo_top"]).where(*_THIS))
_UPDATE = Prepared(update(encounters).where(*_THIS), _SAVED)
_INSERT = Prepared(insert(encounters), ("campaign", "id", *_SAVED))


class StoredEncounter(NamedTuple):
    """`exists` is false for a new or deleted encounter. A deleted encounter keeps its revision."""

    campaign: str
    id: str
    encounter: Encounter
    exists: bool = False
    revision: int = 0
    cursor: int = 0
    undo_top: int | None = None

    def required(self) -> "StoredEncounter":
        if not self.exists:
            raise _unknown()
        return self


def _unknown() -> Problem:
    return Problem("unknown_encounter", "There is no such encounter. An encounter is created by its first action.")


def get(connection: Connection, campaign: str, encounter_id: str) -> StoredEncounter:
    for state, *counters in _GET.rows(connection, owner=campaign, encounter=encounter_id):
        encounter = Encounter() if state is None else load_encounter(from_json(state))
        return StoredEncounter(campaign, encounter_id, encounter, state is not None, *counters)
    return StoredEncounter(campaign, encounter_id, Encounter())


def save(connection: Connection, stored: StoredEncounter) -> None:
    """The caller must hold the campaign's lock."""
    values = {
        "revision": stored.revision,
        "cursor": stored.cursor,
        "undo_top": stored.undo_top,
        "round": stored.encounter.round,
        "combatants": len(stored.encounter.sheets),
        "updated": timestamp(),
        "state": to_json(dump_encounter(stored.encounter)),
    }
    if not _UPDATE.count(connection, owner=stored.campaign, encounter=stored.id, **values):
        _INSERT.rows(connection, campaign=stored.campaign, id=stored.id, **values)


def remove(connection: Connection, campaign: str, encounter_id: str) -> None:
    owner = campaigns.lock(connection, campaign, advance=True)
    campaigns.forget_encounter(connection, owner, encounter_id)
    live = update(encounters).where(*_THIS, encounters.c.state.is_not(None))
    emptied = live.values(state=None, undo_top=None, cursor=owner.cursor, deleted_at=owner.cursor, imported_at=None)
    if not connection.execute(emptied, {"owner": campaign, "encounter": encounter_id}).rowcount:
        raise _unknown()
    for table in (log, log_starts):
        connection.execute(delete(table).where(table.c.campaign == campaign, table.c.encounter == encounter_id))


def listing(connection: Connection, campaign: str, after: str, limit: int) -> list[dict[str, Any]]:
    columns = encounters.c
    query = select(columns.id, columns.revision, columns.round, columns.combatants, columns.updated)
    query = query.where(columns.campaign == campaign, columns.state.is_not(None), columns.id > after)
    return [row._asdict() for row in connection.execute(query.order_by(columns.id).limit(limit))]


def mark_imported(connection: Connection, campaign: str, encounter_id: str, cursor: int) -> None:
    marking = update(encounters).where(*_THIS).values(imported_at=cursor)
    connection.execute(marking, {"owner": campaign, "encounter": encounter_id})


def deleted_between(connection: Connection, campaign: str, after: int, up_to: int) -> list[str]:
    return _ids_between(connection, campaign, encounters.c.deleted_at, after, up_to)


def imported_between(connection: Connection, campaign: str, after: int, up_to: int) -> list[str]:
    """Leaves out those that have been deleted since."""
    return _ids_between(connection, campaign, encounters.c.imported_at, after, up_to)


def _ids_between(connection: Connection, campaign: str, when: ColumnElement[int], after: int, up_to: int) -> list[str]:
    query = select(encounters.c.id).where(encounters.c.campaign == campaign, when > after, when <= up_to)
    return list(connection.execute(query.order_by(when)).scalars())


def latest_id(connection: Connection, campaign: str, ending: str = "") -> str | None:
    """The id of the most recently changed encounter, among those whose id has this `ending`."""
    query = select(encounters.c.id).where(encounters.c.campaign == campaign, encounters.c.state.is_not(None))
    query = query.where(encounters.c.id.endswith(ending, autoescape=True))
    return connection.execute(query.order_by(encounters.c.cursor.desc()).limit(1)).scalar()

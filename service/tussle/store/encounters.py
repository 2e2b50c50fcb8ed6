"""Each encounter's present state."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from tussle.problems import Problem
from tussle.rules import Encounter, dump_encounter, load_encounter
from tussle.store import campaigns
from tussle.store.schema import encounters, log
from tussle.store.values import from_json, timestamp, to_json

_THIS = (encounters.c.campaign == bindparam("owner"), encounters.c.id == bindparam("encounter"))
_GET = select(encounters.c.revision, encounters.c.cursor, encounters.c.undo_top, encounters.c.state).where(*_THIS)
_INSERT = insert(encounters)
_UPDATE = update(encounters).where(*_THIS)


class StoredEncounter(NamedTuple):
    """One that is new, or was deleted, does not `exist`; a deleted one keeps its revision."""

    campaign: str
    id: str
    encounter: Encounter
    exists: bool = False
    revision: int = 0
    cursor: int = 0
    undo_top: int | None = None

    def required(self) -> "StoredEncounter":
        if not self.exists:
            raise Problem("unknown_encounter", "There is no such encounter. One exists from its first accepted action.")
        return self


def get(connection: Connection, campaign: str, encounter_id: str) -> StoredEncounter:
    row = connection.execute(_GET, {"owner": campaign, "encounter": encounter_id}).first()
    if row is None:
        return StoredEncounter(campaign, encounter_id, Encounter())
    encounter = Encounter() if row.state is None else load_encounter(from_json(row.state))
    return StoredEncounter(
        campaign, encounter_id, encounter, row.state is not None, row.revision, row.cursor, row.undo_top
    )


def save(connection: Connection, stored: StoredEncounter) -> None:
    """The campaign has to be locked."""
    values = {
        "revision": stored.revision,
        "cursor": stored.cursor,
        "undo_top": stored.undo_top,
        "round": stored.encounter.round,
        "combatants": len(stored.encounter.sheets),
        "updated": timestamp(),
        "state": to_json(dump_encounter(stored.encounter)),
    }
    if not connection.execute(_UPDATE, {"owner": stored.campaign, "encounter": stored.id, **values}).rowcount:
        connection.execute(_INSERT, {"campaign": stored.campaign, "id": stored.id, **values})


def remove(connection: Connection, campaign: str, encounter_id: str) -> None:
    cursor = campaigns.lock(connection, campaign, advance=True).cursor
    this = {"owner": campaign, "encounter": encounter_id}
    live = _UPDATE.where(encounters.c.state.is_not(None))
    emptied = {"state": None, "undo_top": None, "cursor": cursor, "deleted_at": cursor}
    StoredEncounter(
        campaign, encounter_id, Encounter(), connection.execute(live, this | emptied).rowcount > 0
    ).required()
    connection.execute(delete(log).where(log.c.campaign == campaign, log.c.encounter == encounter_id))


def listing(connection: Connection, campaign: str, after: str, limit: int) -> list[dict[str, Any]]:
    columns = encounters.c
    query = select(columns.id, columns.revision, columns.round, columns.combatants, columns.updated)
    query = query.where(columns.campaign == campaign, columns.state.is_not(None), columns.id > after)
    return [row._asdict() for row in connection.execute(query.order_by(columns.id).limit(limit))]


def deleted_between(connection: Connection, campaign: str, after: int, up_to: int) -> list[str]:
    when = encounters.c.deleted_at
    query = select(encounters.c.id).where(encounters.c.campaign == campaign, when > after, when <= up_to)
    return list(connection.execute(query.order_by(when)).scalars())

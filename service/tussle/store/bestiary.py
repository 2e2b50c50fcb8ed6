"""The creatures and parties that a campaign has saved."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from tussle.problems import Problem
from tussle.store import campaigns
from tussle.store.schema import bestiary
from tussle.store.values import from_json, to_json

MOST_ENTRIES = 2000


def names(connection: Connection, campaign: str) -> dict[str, str]:
    """Each entry's name, by its id."""
    rows = connection.execute(select(bestiary.c.id, bestiary.c.name).where(bestiary.c.campaign == campaign))
    return {row.id: row.name for row in rows}


def get(connection: Connection, campaign: str, ids: Sequence[str]) -> list[dict[str, Any]]:
    """The entries that there are with these ids, in the same order."""
    rows = connection.execute(select(bestiary).where(bestiary.c.campaign == campaign, bestiary.c.id.in_(ids)))
    found = {
        row.id: {"id": row.id, "name": row.name, "party": row.party, "creatures": from_json(row.creatures)}
        for row in rows
    }
    return [found[each] for each in ids if each in found]


def put(connection: Connection, campaign: str, entries: Sequence[Mapping[str, Any]]) -> list[str]:
    """Return the names of the entries that these replace."""
    campaigns.lock(connection, campaign)
    before, ids = names(connection, campaign), [entry["id"] for entry in entries]
    connection.execute(delete(bestiary).where(bestiary.c.campaign == campaign, bestiary.c.id.in_(ids)))
    kept = connection.execute(select(func.count()).where(bestiary.c.campaign == campaign)).scalar_one()
    if kept + len(entries) > MOST_ENTRIES:
        raise Problem("invalid_request", f"A bestiary holds at most {MOST_ENTRIES} entries. Delete some first.")
    rows = [{**entry, "campaign": campaign, "creatures": to_json(entry["creatures"])} for entry in entries]
    connection.execute(insert(bestiary), rows)
    return [before[each] for each in ids if each in before]


def remove(connection: Connection, campaign: str, entry_id: str) -> None:
    connection.execute(delete(bestiary).where(bestiary.c.campaign == campaign, bestiary.c.id == entry_id))

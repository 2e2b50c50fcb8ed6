"""An encounter as one JSON document. Whatever this writes, every later release has to import.

Format 1 has the whole log. Format 2 adds a `start`, the state before a log that lacks its earliest entries.
"""

from typing import Any

from sqlalchemy import Connection

from tussle.fights.history import read_log, start_after
from tussle.rules import dump_encounter
from tussle.store import Store, campaigns, encounters, log, maneuver_tables, starts
from tussle.version import VERSION

FORMAT = 2


def export_encounter(store: Store, campaign_name: str, encounter_id: str, last: int | None = None) -> dict[str, Any]:
    """With `last`, the log has at most that many entries."""
    with store.read() as connection:
        campaign = campaigns.get(connection, campaign_name)
        stored = encounters.get(connection, campaign_name, encounter_id).required()
        start = _start(connection, stored, last)
        history = read_log(connection, stored, start.revision, stored.revision)
    if not history["log"]:  # There is no last entry to name the tables that the encounter is played with.
        own = maneuver_tables.in_use(campaign)
        history["tables"] = [
            {"name": name, "version": own.versions[name], "form": own.forms[name]} for name in own.forms
        ]
    trimmed = (
        {"start": {"revision": start.revision, "state": dump_encounter(start.encounter)}} if start.revision else {}
    )
    return {
        "tussle_encounter": FORMAT if trimmed else 1,
        "written_by": VERSION,
        "encounter": encounter_id,
        "revision": stored.revision,
        "options": campaign.options,
        **trimmed,
        **history,
        "state": dump_encounter(stored.encounter),
    }


def _start(connection: Connection, stored: encounters.StoredEncounter, last: int | None) -> starts.Start:
    if last is None or log.count(connection, stored.campaign, stored.id) <= last:
        return starts.get(connection, stored)
    revision = next(revision for revision, remaining in starts.possible(connection, stored) if remaining <= last)
    return start_after(connection, stored, revision)

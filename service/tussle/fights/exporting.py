"""An encounter as one JSON document. Whatever this writes, every later release has to import."""

from typing import Any

from tussle.rules import dump_encounter
from tussle.store import Store, campaigns, encounters, log, maneuver_tables
from tussle.version import VERSION

FORMAT = 1


def export_encounter(store: Store, campaign_name: str, encounter_id: str) -> dict[str, Any]:
    with store.read() as connection:
        campaign = campaigns.get(connection, campaign_name)
        stored = encounters.get(connection, campaign_name, encounter_id).required()
        entries = [_entry(*each) for each in log.inputs(connection, campaign_name, encounter_id, stored.revision)]
        used = sorted({each for entry in entries for each in entry["tables"].items()})
        tables = [
            {
                "name": name,
                "version": version,
                "form": maneuver_tables.form_of(connection, campaign_name, name, version),
            }
            for name, version in used
        ]
    return {
        "tussle_encounter": FORMAT,
        "written_by": VERSION,
        "encounter": encounter_id,
        "revision": stored.revision,
        "options": campaign.options,
        "tables": tables,
        "log": entries,
        "state": dump_encounter(stored.encounter),
    }


def _entry(at: str, inputs: dict[str, Any], reply: dict[str, Any]) -> dict[str, Any]:
    rolls = [{name: roll[name] for name in ("by", "for", "faces", "supplied")} for roll in reply["rolls"]]
    heading = {"revision": reply["revision"], "id": reply["id"], "at": at}
    return {**heading, **inputs, "rolls": rolls, "outcome": reply["outcome"]}

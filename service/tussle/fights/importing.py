"""Importing an encounter.

Only the file's requests and dice are trusted. The state, the undo history and the cards are rebuilt from them, so a
file cannot bring in a broken fight or its own HTML. A trimmed file also has a state to start from, which its schema has
checked value by value.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from tussle.fights.replaying import replay, start_of
from tussle.fights.secret_names import renamings, secrets_in
from tussle.problems import Problem
from tussle.rules.options import CATALOGUE, options_in_force
from tussle.store import Store, campaigns, encounters, log, maneuver_tables, secrecy, starts
from tussle.store.values import from_json, to_json

Versions = dict[tuple[str, int], int]


def import_encounter(
    store: Store, campaign_name: str, encounter_id: str, document: Mapping[str, Any], replace: bool = False
) -> dict[str, Any]:
    """Returns the encounter's `revision`, and `notes` on how its new campaign differs from its old one."""
    entries: dict[int, log.Entry] = {}
    start = start_of(document)
    encounter, undo_top = start.encounter, None
    renamed = secrets_in(encounter, start.revision)
    # Replaying is the slow part, so it is done before taking the lock.
    for step, logged in zip(replay(document), document["log"], strict=True):
        reply = to_json(step.reply(encounter_id, cursor=0))
        entries[logged["revision"]] = step.log_entry(campaign_name, encounter_id, reply, at=logged["at"])
        renamed += renamings(encounter, step)
        encounter, undo_top = step.resolution.encounter, step.undo_top
        if step.undoes is not None:
            entries[step.undoes] = entries[step.undoes]._replace(undone=True, once=None)
    with store.write() as connection:
        if replace:
            campaigns.lock(connection, campaign_name)
            if encounters.get(connection, campaign_name, encounter_id).exists:
                encounters.remove(connection, campaign_name, encounter_id)
                secrecy.forget(connection, campaign_name, encounter_id)
        campaign = campaigns.lock(connection, campaign_name, advance=True)
        stored = encounters.get(connection, campaign_name, encounter_id)
        if stored.exists:
            raise Problem("already_exists", "An encounter has that id already. Delete it, or import under another id.")
        versions, notes = _import_tables(connection, campaign, document)
        revision = max(document["revision"], stored.revision)
        stored = stored._replace(encounter=encounter, revision=revision, cursor=campaign.cursor, undo_top=undo_top)
        encounters.save(connection, stored)
        if start.revision:
            starts.put(connection, stored, start)
        encounters.mark_imported(connection, campaign_name, encounter_id, campaign.cursor)
        secrecy.record(connection, campaign_name, encounter_id, renamed)
        log.append_all(connection, (_renumbered(entry, versions) for entry in entries.values()))
    notes += _option_notes(document["options"], campaign.options, encounter.rulings)
    return {"encounter": encounter_id, "revision": revision, "notes": notes}


def _import_tables(
    connection: Connection, campaign: campaigns.Campaign, document: Mapping[str, Any]
) -> tuple[Versions, list[str]]:
    """Store every table version that the log used, and put the latest in use unless its name is taken."""
    versions, notes, own = {}, [], maneuver_tables.in_use(campaign).forms
    in_the_file = {table["name"]: table["version"] for table in document["tables"]}
    latest = document["log"][-1]["tables"] if document["log"] else in_the_file
    for table in document["tables"]:
        name, form, current = table["name"], table["form"], latest.get(table["name"]) == table["version"]
        keep = maneuver_tables.put if current and own.get(name, form) == form else maneuver_tables.add_version
        versions[name, table["version"]] = keep(connection, campaign.name, name, form)
        if current and own.get(name, form) != form:
            notes.append(f'This campaign has another table named "{name}", which applies from now on.')
    return versions, notes


def _renumbered(entry: log.Entry, versions: Versions) -> log.Entry:
    if not versions:
        return entry
    inputs = from_json(entry.inputs)
    inputs["tables"] = {name: versions[name, version] for name, version in inputs["tables"].items()}
    return entry._replace(inputs=to_json(inputs))


def _option_notes(old: Mapping[str, Any], new: Mapping[str, Any], rulings: Mapping[str, Any]) -> list[str]:
    was, now = options_in_force(old, rulings), options_in_force(new, rulings)
    return [
        f"The option {name} was {to_json(getattr(was, name))}, and in this campaign is {to_json(getattr(now, name))}."
        for name in CATALOGUE
        if getattr(was, name) != getattr(now, name)
    ]

"""Importing an encounter.

Only the requests and the dice are believed. The state, the undo history and every card are made again from them, so a
file from a stranger can bring in neither a broken fight nor HTML of its own.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from tussle.fights.log_entries import Logged, log_entry, undo_heading
from tussle.fights.replaying import Step, replay
from tussle.presentation.replies import describe_action
from tussle.problems import Problem
from tussle.rules import Undo
from tussle.rules.options import CATALOGUE, options_in_force
from tussle.store import Store, campaigns, encounters, log, maneuver_tables
from tussle.store.values import from_json, to_json, unpack

Versions = dict[tuple[str, int], int]


def import_encounter(
    store: Store, campaign_name: str, encounter_id: str, document: Mapping[str, Any]
) -> dict[str, Any]:
    """Returns the encounter's `revision`, and `notes` on how its new campaign differs from its old one."""
    entries: dict[int, log.Entry] = {}
    for last in replay(document):  # The slow part, done before taking the lock. The log is never empty.
        entries[last.entry["revision"]] = _rebuilt(campaign_name, encounter_id, last, entries)
    with store.write() as connection:
        campaign = campaigns.lock(connection, campaign_name, advance=True)
        stored = encounters.get(connection, campaign_name, encounter_id)
        if stored.exists:
            raise Problem("already_exists", "An encounter has that id already. Delete it, or import under another id.")
        versions, notes = _bring_tables(connection, campaign, document)
        revision = max(document["revision"], stored.revision)
        moved_on: dict[str, Any] = {"revision": revision, "cursor": campaign.cursor, "undo_top": last.undo_top}
        encounters.save(connection, stored._replace(encounter=last.resolution.encounter, **moved_on))
        log.append_all(connection, (_renumbered(entry, versions) for entry in entries.values()))
    notes += _option_notes(document["options"], campaign.options, last.resolution.encounter.rulings)
    return {"encounter": encounter_id, "revision": revision, "notes": notes}


def _rebuilt(campaign: str, encounter_id: str, step: Step, earlier: dict[int, log.Entry]) -> log.Entry:
    entry, request = step.entry, step.entry["request"]
    heading = {"id": entry["id"], "encounter": encounter_id, "revision": entry["revision"], "cursor": 0}
    heading["visibility"] = request.visibility
    if isinstance(request.action, Undo) and step.undo_below is not None:
        heading |= undo_heading(unpack(earlier[step.undo_below].reply))
        earlier[step.undo_below] = earlier[step.undo_below]._replace(undone=True, once=None)
    reply = to_json(describe_action(request.action, step.resolution, heading))
    logged = Logged(request, entry["options"], entry["tables"], step.resolution, reply)
    return log_entry(logged, campaign, encounter_id, entry["revision"], undo_below=step.undo_below, at=entry["at"])


def _bring_tables(
    connection: Connection, campaign: campaigns.Campaign, document: Mapping[str, Any]
) -> tuple[Versions, list[str]]:
    """Keep every version that the log used. The latest go into use, unless the campaign has its own of that name."""
    versions, notes, own = {}, [], maneuver_tables.in_use(campaign).forms
    latest = document["log"][-1]["tables"]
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

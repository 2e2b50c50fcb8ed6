"""An encounter's stored log in the form that an export has, and the states that it passes through."""

import logging
from typing import Any

from sqlalchemy import Connection

from tussle.fights.replaying import replay_from, with_old_readings
from tussle.rules import RulesError, read_action
from tussle.rules.request import ActionRequest
from tussle.store import log, maneuver_tables, starts
from tussle.store.encounters import StoredEncounter
from tussle.store.starts import Start

Data = dict[str, Any]


def read_log(connection: Connection, stored: StoredEncounter, after: int, up_to: int) -> Data:
    """The `log` between two revisions, and the `tables` that it used."""
    entries = [_entry(*each) for each in log.inputs(connection, stored.campaign, stored.id, after, up_to)]
    used = sorted({each for entry in entries for each in entry["tables"].items()})
    tables = [
        {"name": name, "version": version, "form": maneuver_tables.form_of(connection, stored.campaign, name, version)}
        for name, version in used
    ]
    return {"tables": tables, "log": entries}


def start_after(connection: Connection, stored: StoredEncounter, revision: int) -> Start:
    """The encounter after one of the `starts.possible` revisions. If its log does not replay, this is its present."""
    present = Start(stored.revision, stored.encounter)
    if revision == stored.revision:
        return present
    start = starts.get(connection, stored)
    history = with_old_readings(read_log(connection, stored, start.revision, revision))
    encounter = start.encounter
    try:
        entries = [entry | {"request": _request(entry["request"])} for entry in history["log"]]
        for step in replay_from(start, history | {"log": entries, "revision": revision}):
            encounter = step.resolution.encounter
    except RulesError as error:
        logging.getLogger("tussle").warning("The log of %s does not replay. %s", stored.id, error)
        return present
    return Start(revision, encounter)


def _entry(at: str, inputs: Data, reply: Data) -> Data:
    rolls = [{name: roll[name] for name in ("by", "for", "faces", "supplied")} for roll in reply["rolls"]]
    heading = {"revision": reply["revision"], "id": reply["id"], "at": at}
    return {**heading, **inputs, "rolls": rolls, "outcome": reply["outcome"]}


def _request(written: Data) -> ActionRequest:
    beside = {name: part for name, part in written.items() if name != "action"}
    return ActionRequest(read_action(written["action"]), **beside)

"""Reading a pasted text or a dropped file, to show the referee before anything is added."""

from collections.abc import Mapping
from typing import Any

from tussle.fights.access import require_referee
from tussle.fights.bestiary import stated_fields
from tussle.readers.rosters import Entry, Findings, RosterError, name_everyone
from tussle.readers.systems import find_system, read_combatant
from tussle.rules.limits import COMBATANTS
from tussle.store import Store, mappings
from tussle.store.keys import Caller

Data = dict[str, Any]

_MOST_LISTED = 200  # Of notes, and of what could not be read.


def read_roster(
    store: Store, caller: Caller, source: str | bytes, file_name: str, ac: str | None, system: str | None
) -> Data:
    from tussle.readers.rosters.roster import Settings, read_file, read_text  # It would slow every start.

    require_referee(caller)

    def read_actor(system_id: str, actor: Mapping[str, Any]) -> Data:
        with store.read() as connection:
            own_mapping = mappings.get(connection, caller.campaign, system_id)
        return {"combatant": read_combatant(find_system(system_id, own_mapping), actor)}

    settings = Settings(read_actor, ac, system)
    findings = read_text(source, settings) if isinstance(source, str) else read_file(source, file_name, settings)
    entries = [_as_kept(entry) for entry in _as_many_as_fit(findings)]
    combatants = []
    with findings.attempt():
        combatants = name_everyone(entries, {})
    stated_ids = any("id" in entry.fields for entry in entries)
    return {
        "creatures": [entry.to_dict() for entry in entries],
        "combatants": [{name: each[name] for name in each if name != "id" or stated_ids} for each in combatants],
        "notes": findings.notes[:_MOST_LISTED],
        "unread": [
            {"place": error.place, "reason": error.reason, "needs": error.needs}
            for error in findings.unread[:_MOST_LISTED]
        ],
    }


def _as_many_as_fit(findings: Findings) -> list[Entry]:
    entries, total = [], 0
    for entry in findings.entries:
        if (total := total + entry.copies) > COMBATANTS:
            reason = f"At most {COMBATANTS} combatants are read at a time, so nothing from here on was read."
            findings.unread.insert(0, RosterError(reason, entry.place))
            break
        entries += [entry] if entry.copies else []
    return entries


def _as_kept(entry: Entry) -> Entry:
    stated_id = {"id": entry.fields["id"]} if "id" in entry.fields else {}
    return entry._replace(fields=stated_id | stated_fields(entry.fields))

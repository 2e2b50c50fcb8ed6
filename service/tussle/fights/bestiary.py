"""Saving creatures and parties, and finding them again. All of it is for the referee alone."""

from collections.abc import Iterator, Sequence
from typing import Any

from tussle.fights.access import require_referee
from tussle.problems import Problem
from tussle.readers import saved_names
from tussle.readers.rosters import Entry
from tussle.readers.rosters.ids import without_number
from tussle.rules.limits import COMBATANTS
from tussle.rules.sheet import CIRCUMSTANCES, Sheet
from tussle.store import Store, bestiary
from tussle.store.keys import Caller

Data = dict[str, Any]


def names(store: Store, caller: Caller) -> dict[str, str]:
    """Each entry's name, by its id."""
    require_referee(caller)
    with store.read() as connection:
        return bestiary.names(connection, caller.campaign)


def search(store: Store, caller: Caller, typed: str) -> list[Data]:
    ids = saved_names.search(names(store, caller), typed)
    with store.read() as connection:
        return bestiary.get(connection, caller.campaign, ids)


def find(store: Store, caller: Caller, typed: str) -> Data:
    entry_id = saved_names.find(names(store, caller), typed)
    with store.read() as connection:
        for entry in bestiary.get(connection, caller.campaign, [entry_id]):
            return entry
    raise Problem("not_found", "That entry has just been deleted from the bestiary.")


def remove(store: Store, caller: Caller, typed: str) -> None:
    entry_id = saved_names.find(names(store, caller), typed, whole_name=True)
    with store.write() as connection:
        bestiary.remove(connection, caller.campaign, entry_id)


def save(store: Store, caller: Caller, creatures: Sequence[Entry], party: str | None) -> Data:
    """Save the creatures as one party, or else each under its own name. Of namesakes, the first is saved."""
    require_referee(caller)
    entries: dict[str, Data] = {}
    for entry in [_as_a_party(party, creatures)] if party else _one_by_one(creatures):
        entries.setdefault(entry["id"], entry)
    with store.write() as connection:
        replaced = bestiary.put(connection, caller.campaign, list(entries.values()))
    return {"entries": list(entries.values()), "replaced": replaced}


def _as_a_party(name: str, creatures: Sequence[Entry]) -> Data:
    if sum(each.copies for each in creatures) > COMBATANTS:
        raise Problem("invalid_request", f"A party has at most {COMBATANTS} members.")
    members = [each._replace(fields=_lasting_fields(each.fields, each.copies == 1)).to_dict() for each in creatures]
    return {"id": saved_names.id_of(name), "name": name, "party": True, "creatures": members}


def _one_by_one(creatures: Sequence[Entry]) -> Iterator[Data]:
    for creature in creatures:
        fields = _lasting_fields(creature.fields, keeps_id=False)
        saved = [Entry("", fields).to_dict()]
        yield {"id": saved_names.id_of(fields["name"]), "name": fields["name"], "party": False, "creatures": saved}


def _lasting_fields(fields: Data, keeps_id: bool) -> Data:
    """Leave out what belongs to one fight. A character in a party keeps their id, because players' keys name it."""
    lasting = {"name": fields.get("id"), **stated_fields(fields)}
    for passing in ("defeated", *CIRCUMSTANCES):
        lasting.pop(passing, None)
    if lasting.get("hit_points", 1) <= 0:
        del lasting["hit_points"]
    if "id" in fields and lasting.get("kind") == "monster":
        lasting |= {name: without_number(lasting[name]) for name in ("name", "public_name") if name in lasting}
    elif "id" in fields and keeps_id:
        lasting["id"] = fields["id"]
    return lasting


def stated_fields(fields: Data) -> Data:
    """An entry for `combatants` as the rules keep it: in ascending forms, and without an id."""
    sheet = Sheet("creature").merged({name: value for name, value in fields.items() if name != "id"})
    return {**sheet.values, "assumed": [name for name in sheet.values if name in sheet.assumed]}

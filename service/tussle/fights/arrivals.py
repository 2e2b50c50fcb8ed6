"""Creatures who join an encounter. They are numbered and given ids in the transaction that adds them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tussle.fights import bestiary
from tussle.problems import Problem
from tussle.readers.rosters import Entry, RosterError, name_everyone
from tussle.readers.text import spelling
from tussle.rules import Encounter
from tussle.rules.limits import COMBATANTS
from tussle.store import Store
from tussle.store.keys import Caller


class Arrival(NamedTuple):
    """A character who is there already is updated, unless they come from the bestiary, whose numbers are older."""

    creature: Entry
    is_saved: bool = False


def from_bestiary(store: Store, caller: Caller, wanted: Sequence[tuple[str, int]]) -> list[Arrival]:
    """`wanted` has each name as it was typed, and how many to add."""
    arrivals: list[Arrival] = []
    for name, count in wanted:
        for creature in map(Entry.from_dict, bestiary.find(store, caller, name)["creatures"]):
            fields = {name: value for name, value in creature.fields.items() if name != "id" or count == 1}
            if (copies := creature.copies * count) + sum(each.creature.copies for each in arrivals) > COMBATANTS:
                raise Problem("invalid_request", f"An encounter holds at most {COMBATANTS} combatants.")
            arrivals.append(Arrival(Entry("", fields, copies, list(creature.hit_points) * count), is_saved=True))
    return arrivals


def as_combatants(arrivals: Sequence[Arrival], encounter: Encounter) -> list[dict[str, Any]]:
    present = {
        who: {"name": sheet.combatant.name, "public_name": sheet.combatant.public_name}
        for who, sheet in encounter.sheets.items()
    }
    here = {spelling(token["name"]) for token in present.values()}
    coming = []
    for creature, is_saved in arrivals:
        fields = dict(creature.fields)
        if is_saved and creature.copies == 1 and fields.get("kind") != "monster" and spelling(fields["name"]) in here:
            continue
        if is_saved and fields.get("id") in present:
            del fields["id"]
        coming.append(creature._replace(fields=fields))
    try:
        return name_everyone(coming, present, reinforce=True)
    except RosterError as error:
        raise Problem("invalid_request", str(error)) from None

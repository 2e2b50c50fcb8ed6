"""Numbering namesakes and assigning ids. Players can see ids, so an id is made from the public name."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from tussle.readers.rosters.entries import Entry, Row
from tussle.readers.rosters.records import RosterError, errors_at
from tussle.readers.text import parts_of, quoted, spelling, squash
from tussle.rules.limits import COMBATANTS, NAME_LENGTH

Tokens = Mapping[str, Mapping[str, Any]]

_ID_LENGTH = 60


def name_everyone(entries: Sequence[Entry], present: Tokens) -> list[Row]:
    """A combatant who is `present` under the same name keeps their id, so that loading again updates them."""
    if sum(entry.copies for entry in entries) > COMBATANTS:
        raise RosterError(f"An encounter holds at most {COMBATANTS} combatants, and this is more.")
    everyone = [Entry(entry.place, fields) for entry in entries for fields in _copies(entry)]
    _number_namesakes([entry.fields for entry in everyone])
    taken = _stated_ids(everyone)
    for entry in everyone:
        with errors_at(entry.place):
            if "id" not in entry.fields:
                entry.fields["id"] = _id_for(entry.fields, present, taken)
                taken.add(entry.fields["id"])
            _refuse_revealing_id(entry.fields, present)
    return [{"id": entry.fields["id"], **entry.fields} for entry in everyone]


def _copies(entry: Entry) -> Iterable[Row]:
    if entry.copies == 1 or "id" not in entry.fields:
        return [dict(entry.fields) for _ in range(entry.copies)]
    who = entry.fields["id"]
    return [{"name": who} | entry.fields | {"id": f"{who}-{number + 1}"} for number in range(entry.copies)]


def _number_namesakes(everyone: Sequence[Row]) -> None:
    """Public names are numbered together, so that a disguised "Bandit" is just one more of them."""
    named = [fields for fields in everyone if "name" in fields]
    for fields in named:
        if spelling(fields.get("public_name", "")) == spelling(fields["name"]):
            del fields["public_name"]
    secret = [fields for fields in named if "public_name" in fields]
    _number([(fields, "public_name" if "public_name" in fields else "name") for fields in named])
    open_names = [fields["name"] for fields in named if "public_name" not in fields]
    _number([(fields, "name") for fields in secret], open_names)


def _number(places: Sequence[tuple[Row, str]], others: Sequence[str] = ()) -> None:
    uses = Counter(map(spelling, [*others, *(fields[field] for fields, field in places)]))
    taken = set(uses)
    for fields, field in places:
        if uses[spelling(fields[field])] > 1:
            numbered = (f"{fields[field][: NAME_LENGTH - 5]} {number}" for number in count(1))
            fields[field] = next(name for name in numbered if spelling(name) not in taken)
            taken.add(spelling(fields[field]))


def _stated_ids(everyone: Sequence[Entry]) -> set[str]:
    places: dict[str, Entry] = {}
    for entry in everyone:
        if "id" in entry.fields and (first := places.setdefault(entry.fields["id"], entry)) is not entry:
            raise RosterError(f"{entry.place}: The id {quoted(entry.fields['id'])} is also in {first.place}.")
    return set(places)


def _id_for(fields: Row, present: Tokens, taken: set[str]) -> str:
    namesakes = [who for who, token in present.items() if token["name"].casefold() == fields["name"].casefold()]
    if len(namesakes) == 1 and namesakes[0] not in taken:
        return namesakes[0]
    stem = "-".join(parts_of(fields.get("public_name", fields["name"])))[:_ID_LENGTH] or "combatant"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(who for who in candidates if who not in taken and who not in present)


def _refuse_revealing_id(fields: Row, present: Tokens) -> None:
    name = fields.get("name") or fields["id"]
    if "public_name" not in fields or not _reveals(fields["id"], name, fields["public_name"]):
        return
    advice = "Give another id, or leave it out."
    if fields["id"] in present:
        advice = f"They are in the encounter with that id. Run `tussle act remove id:{fields['id']}` and load again."
    raise RosterError(f"Players can see ids, and {quoted(fields['id'])} gives the secret name away. {advice}")


def _reveals(who: str, name: str, public_name: str) -> bool:
    """Whether the id contains a word that only the secret name has. Very short words can match by chance."""
    hidden = [word for word in parts_of(name) if not word.isdigit() and word not in squash(public_name)]
    revealing = [word for word in hidden if len(word) > 2 or len(hidden) == 1]
    return any(word in parts_of(who) if word.isascii() and len(word) < 4 else word in squash(who) for word in revealing)

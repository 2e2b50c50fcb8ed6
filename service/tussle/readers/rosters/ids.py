"""Numbering namesakes and assigning ids. Players can see ids, so an id is made from the public name."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, zip_longest
from typing import Any

from tussle.readers.rosters.records import Entry, RosterError, Row, errors_at
from tussle.readers.text import parts_of, quoted, spelling, squash
from tussle.rules.limits import COMBATANTS, NAME_LENGTH

Tokens = Mapping[str, Mapping[str, Any]]

_ID_LENGTH = 60
_NUMBERED = re.compile(r"(.*\S) \(?([0-9]{1,3})\)?")


def name_everyone(entries: Sequence[Entry], present: Tokens, *, reinforce: bool = False) -> list[Row]:
    """A combatant who is `present` under the same name keeps their id, so that loading again updates them.

    With `reinforce`, that holds only for a single character. Anyone else is numbered on from those present.
    """
    if sum(entry.copies for entry in entries) > COMBATANTS:
        raise RosterError(f"An encounter holds at most {COMBATANTS} combatants, and this is more.")
    everyone = [Entry(entry.place, fields) for entry in entries for fields in _copies(entry)]
    as_written = [] if reinforce else _as_written(entries)
    _number_namesakes(
        [entry.fields for entry in everyone],
        [name for token in present.values() for name in (token["name"], token["public_name"])] if reinforce else [],
    )
    taken = _stated_ids(everyone)
    for entry, written in zip_longest(everyone, as_written):
        with errors_at(entry.place):
            if "id" not in entry.fields:
                entry.fields["id"] = _id_for(entry.fields["name"], written or entry.fields, present, taken)
                taken.add(entry.fields["id"])
            _refuse_revealing_id(entry.fields, present)
    return [{"id": entry.fields["id"], **entry.fields} for entry in everyone]


def without_number(name: str) -> str:
    return found[1] if (found := _NUMBERED.fullmatch(name)) else name


def _copies(entry: Entry) -> Iterable[Row]:
    copies = [dict(entry.fields) for _ in range(entry.copies)]
    for fields, total in zip(copies, entry.hit_points, strict=False):
        fields["hit_points"] = total
    if entry.copies == 1 or "id" not in entry.fields:
        return copies
    who = entry.fields["id"]
    return [{"name": who} | fields | {"id": f"{who}-{number}"} for number, fields in enumerate(copies, 1)]


def _as_written(entries: Sequence[Entry]) -> list[Row]:
    """Everyone, numbered with plurals left as they are. Programs and stored encounters have the ids made from these."""
    everyone = [
        fields | {"name": each.plural} if each.plural else fields for each in entries for fields in _copies(each)
    ]
    _number_namesakes(everyone, [])
    return everyone


def _number_namesakes(everyone: Sequence[Row], present: Sequence[str]) -> None:
    """Public names are numbered together, so that a disguised "Bandit" is just one more of them."""
    named = [fields for fields in everyone if "name" in fields]
    for fields in named:
        if spelling(fields.get("public_name", "")) == spelling(fields["name"]):
            del fields["public_name"]
    secret = [fields for fields in named if "public_name" in fields]
    _number([(fields, "public_name" if "public_name" in fields else "name") for fields in named], [], present)
    open_names = [fields["name"] for fields in named if "public_name" not in fields]
    _number([(fields, "name") for fields in secret], open_names, present)


def _number(places: Sequence[tuple[Row, str]], others: Sequence[str], present: Sequence[str]) -> None:
    uses = Counter(map(spelling, [*others, *(fields[field] for fields, field in places)]))
    here, highest = set(map(spelling, present)), _highest_numbers(present)
    taken = here | set(uses)
    for fields, field in places:
        name = fields[field]
        is_a_newcomer = fields.get("kind") == "monster" and "id" not in fields
        if is_a_newcomer and spelling(name) in here:
            name = without_number(name)
        if uses[spelling(fields[field])] > 1 or (is_a_newcomer and highest[spelling(name)]):
            for number in count(highest[spelling(name)] + 1):
                if spelling(numbered := f"{name[: NAME_LENGTH - 5]} {number}") not in taken:
                    break
            fields[field], highest[spelling(name)] = numbered, number
            taken.add(spelling(numbered))


def _highest_numbers(names: Sequence[str]) -> Counter[str]:
    """Someone with no number counts as the first of their name."""
    highest: Counter[str] = Counter()
    for name in names:
        found = _NUMBERED.fullmatch(name)
        stem, number = (spelling(found[1]), int(found[2])) if found else (spelling(name), 1)
        highest[stem] = max(highest[stem], number)
    return highest


def _stated_ids(everyone: Sequence[Entry]) -> set[str]:
    places: dict[str, Entry] = {}
    for entry in everyone:
        if "id" in entry.fields and (first := places.setdefault(entry.fields["id"], entry)) is not entry:
            raise RosterError(f"{entry.place}: The id {quoted(entry.fields['id'])} is also in {first.place}.")
    return set(places)


def _id_for(name: str, written: Row, present: Tokens, taken: set[str]) -> str:
    for known_as in dict.fromkeys((written["name"].casefold(), name.casefold())):
        namesakes = [who for who, token in present.items() if token["name"].casefold() == known_as]
        if len(namesakes) == 1 and namesakes[0] not in taken:
            return namesakes[0]
    stem = "-".join(parts_of(written.get("public_name", written["name"])))[:_ID_LENGTH] or "combatant"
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

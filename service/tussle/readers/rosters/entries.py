"""Turning one file's records into entries for `combatants`. Their ids are added later."""

import re
from collections import Counter
from collections.abc import Sequence

from tussle.readers.guesses.creature import Trait
from tussle.readers.guesses.nature import is_fighter
from tussle.readers.plurals import is_plural, singular
from tussle.readers.rosters.armour import Direction, direction_of
from tussle.readers.rosters.counts import Counted, counted_name, entry_of
from tussle.readers.rosters.guessing import mark_guess, modifier_of, put, put_guesses
from tussle.readers.rosters.records import Entry, Findings, Record, RosterError, Row
from tussle.readers.rosters.row_attacks import put_row_attacks
from tussle.readers.rosters.rows import put_once, read_rows
from tussle.readers.synonyms import find_choice
from tussle.rules.combatant import KINDS
from tussle.rules.notation import ARMOR_CLASS_FIELDS, DESCENDING_BASE
from tussle.rules.sheet import Sheet

_NO_KIND = 'Nobody has a "kind", so all are characters and players see their numbers. Use "monster" to hide them.'


def read_entries(records: Sequence[Record], ac: str | None, findings: Findings) -> None:
    rows = read_rows(records, findings)
    direction = Direction(ac, "") if ac else None
    with findings.attempt():
        if not ac and (direction := direction_of([row for _, row in rows])):
            findings.notes.append(f"AC was read as {direction.name}, since {direction.reason}.")
    names = Counter(counted_name(row.get("name") or row.get("monster") or "").name for _, row in rows)
    entries = []
    for place, row in rows:
        if direction or "ac" not in row or row["ac"].ascending is not None:
            with findings.attempt(place):
                entries.append((row, _entry(place, dict(row), direction, names, findings.notes)))
    if entries and not any("kind" in entry.fields for _, entry in entries):
        findings.notes.append(_NO_KIND)
    if strong := [entry.fields.get("name", "") for row, entry in entries if _may_lack_strength(row, entry.fields)]:
        findings.notes.append(
            f"The bonus to hit was taken to include Strength, for {', '.join(strong[:10])}. "
            'If it does not, head the column "Base THAC0" or "Base attack bonus", and Strength is added.'
        )
    findings.entries += [entry for _, entry in entries]


def _may_lack_strength(row: Row, fields: Row) -> bool:
    """Character sheets print THAC0 without Strength."""
    return fields.get("kind") != "monster" and bool(row.keys() & {"thac0", "attack_bonus"} and modifier_of(fields))


def _entry(place: str, fields: Row, direction: Direction | None, names: Counter[str], notes: list[str]) -> Entry:
    character_class = _put_identity(fields)
    written = fields.get("name", "")
    counted = _take_count(fields, names)
    beside_hit_dice = fields.pop("hit_points_beside_hit_dice", [])
    totals = fields.pop("hit_points", beside_hit_dice)
    if fields.get("kind") != "monster" and not counted.number:
        totals = totals[:1]  # A character's "12/20" is what they have left, and their full total.
    entry = entry_of(place, fields, counted, totals, notes)
    if counted.number and not counted.name and written != fields.get("name", ""):
        entry = entry._replace(plural=written)
    _put_armour_class(fields, direction)
    _put_combat_numbers(fields)
    special = [Trait("", text)] if (text := fields.pop("special", None)) else []
    attacks = put_row_attacks(fields)
    Sheet("roster").merged(fields)
    put_guesses(fields, attacks, special, character_class=character_class)
    Sheet("roster").merged(fields)
    return entry


def _put_identity(fields: Row) -> str:
    """Return the character's class."""
    if name := fields.pop("monster", None):
        _put_monster(fields, name)
    if "name" not in fields and "id" not in fields:
        raise RosterError("It has no name.")
    if kind := find_choice(fields.pop("type", ""), KINDS):
        fields.setdefault("kind", kind)
    if character_class := fields.pop("class", ""):
        fighter, sure = is_fighter(character_class)
        put(fields, "fighter", fighter, sure=sure)
    return str(character_class)


def _put_monster(fields: Row, cell: str) -> None:
    """A "Monster" column is the name, unless the row has another. Then anything but a no makes it a monster."""
    is_monster = "name" not in fields or cell.lower() not in ("no", "n", "false", "0")
    fields.setdefault("name", cell)
    fields.setdefault("kind", "monster" if is_monster else "character")


def _take_count(fields: Row, names: Counter[str]) -> Counted:
    """The count has its own column, or is part of the name. "Guard (1)" and "Guard (2)" are only names."""
    name = fields.get("name", "")
    in_name, stated = counted_name(name), fields.pop("count", None)
    is_several = is_plural(counted_name(name, singular=False).name) or bool(re.search("[0-9] ?[x×] |[x×] ?[0-9]", name))
    is_monster = fields.get("kind") == "monster"
    if is_several:
        is_count = is_monster or any(map(str.isdigit, name))  # A character may be called Two Bears.
    else:
        is_count = is_monster and names[in_name.name] == 1 and name.endswith(")")
    if is_count and in_name.name != name and (stated is None or stated.number in (1, in_name.number)):
        fields["name"] = in_name.name
        return in_name
    counted: Counted = stated or Counted("")
    if name and (counted.random or (counted.number or 1) > 1):
        fields["name"] = singular(name)
    return counted


def _put_armour_class(fields: Row, direction: Direction | None) -> None:
    if (armour := fields.pop("ac", None)) is None:
        return
    if armour.ascending is not None:
        put_once(fields, "descending_armor_class", DESCENDING_BASE - armour.ascending)
    elif direction:
        put_once(fields, ARMOR_CLASS_FIELDS[direction.name], armour.first)
    if not armour.sure or (armour.ascending is None and direction and not direction.sure):
        mark_guess(fields, "armor_class")


def _put_combat_numbers(fields: Row) -> None:
    if "hit_dice" in fields:
        number, sure = fields.pop("hit_dice")
        put(fields, "hit_dice", number, sure=sure)
    if "thac0" in fields:
        fields["thac0"], bonus = fields["thac0"]
        if bonus is not None:
            put_once(fields, "attack_bonus", bonus)
    if (to_hit := fields.pop("to_hit", None)) and "thac0" not in fields:
        put(fields, "attack_bonus", to_hit[0], sure=to_hit[1])
    thac0, bonus = fields.pop("base_thac0", (None, None))[0], fields.pop("base_attack_bonus", None)
    if (base := bonus if thac0 is None else DESCENDING_BASE - thac0) is not None and "thac0" not in fields:
        put(fields, "attack_bonus", base + modifier_of(fields), sure=True)

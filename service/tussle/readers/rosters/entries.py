"""Turning one file's records into entries for `combatants`. Their ids are added later."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tussle.readers.guesses.nature import is_fighter
from tussle.readers.rosters.armour import direction_of
from tussle.readers.rosters.columns import column_of, refuse_if_misspelt
from tussle.readers.rosters.records import Record, RosterError, errors_at
from tussle.readers.rosters.values import CELL_READERS, tidy
from tussle.readers.synonyms import find_choice
from tussle.readers.systems.reading import Reading, SheetWeapon
from tussle.readers.systems.weapons import choose_weapon
from tussle.readers.text import quoted
from tussle.rules.combatant import KINDS
from tussle.rules.notation import DICE_PATTERN, parse_armor_class, plain_signs
from tussle.rules.sheet import Sheet

Row = dict[str, Any]

_NO_WEAPON = ("none", "no", "unarmed")
_DICE_AFTER_A_NAME = re.compile(rf"(.*?)[ ,(]*\b({DICE_PATTERN})\)?", re.IGNORECASE)


class Entry(NamedTuple):
    place: str
    fields: Row
    copies: int = 1


def read_entries(records: Sequence[Record], ac: str | None, notes: list[str]) -> list[Entry]:
    """Add a sentence to `notes` for each thing that was ignored or inferred."""
    notes += _unused_headings(records)
    rows = [_row(record) for record in records]
    if ac is None and (direction := direction_of(rows)):
        ac = direction.name
        notes.append(f"AC was read as {ac}, since {direction.reason}.")
    entries = []
    for record, row in zip(records, rows, strict=True):
        with errors_at(record.place):
            entries.append(Entry(record.place, _fields(row, ac), row.get("count", 1)))
    if entries and not any("kind" in entry.fields for entry in entries):
        notes.append(
            'Nobody has a "kind", so all are characters and players see their numbers. Use "monster" to hide them.'
        )
    return entries


def _unused_headings(records: Sequence[Record]) -> list[str]:
    headings = {heading: None for record in records for heading, cell in record.cells if cell not in ("", None)}
    unused = [heading for heading in headings if not heading.startswith("#") and not column_of(heading)]
    for heading in unused:
        refuse_if_misspelt(heading)
    listed = ", ".join(heading[:30] or "a column with no heading" for heading in unused)
    return [f"Not used: {listed}."] if unused else []


def _row(record: Record) -> Row:
    row: Row = {}
    for heading, cell in record.cells:
        if heading.startswith("#"):
            continue
        with errors_at(f"{record.place}, {heading[:60]}"):
            if (column := column_of(heading)) and (value := _value(column, cell)) is not None:
                _put(row, column, value)
    return row


def _value(column: str, cell: object) -> Any:
    if column == "assumed" and isinstance(cell, list):
        return cell
    if (text := tidy(cell)) is None:
        return None
    return re.findall(r"\w+", text) if column == "assumed" else CELL_READERS.get(column, str)(text)


def _put(row: Row, column: str, value: object) -> None:
    if row.setdefault(column, value) != value:
        raise RosterError(f"This gives {column} as {quoted(value)}, and another value says {quoted(row[column])}.")


def _fields(row: Row, ac: str | None) -> Row:
    fields = dict(row)
    fields.pop("count", None)
    _put_identity(fields)
    _put_combat_numbers(fields, ac)
    _put_attacks(fields)
    Sheet("roster").merged(fields)
    return fields


def _put_identity(fields: Row) -> None:
    if name := fields.pop("monster", None):
        _put_monster(fields, name)
    if "name" not in fields and "id" not in fields:
        raise RosterError("It has no name.")
    if kind := find_choice(fields.pop("type", ""), KINDS):
        fields.setdefault("kind", kind)
    if (character_class := fields.pop("class", None)) and "fighter" not in fields:
        fields["fighter"], sure = is_fighter(character_class)
        _mark_guess(fields, "fighter", sure)


def _put_monster(fields: Row, cell: str) -> None:
    """A "Monster" column is the name, unless the row has another. Then anything but a no makes it a monster."""
    is_monster = "name" not in fields or cell.lower() not in ("no", "n", "false", "0")
    fields.setdefault("name", cell)
    fields.setdefault("kind", "monster" if is_monster else "character")


def _put_combat_numbers(fields: Row, ac: str | None) -> None:
    if "ac" in fields:
        _put(fields, *parse_armor_class(fields.pop("ac"), ac))
    if "thac0" in fields:
        fields["thac0"], bonus = fields["thac0"]
        if bonus is not None:
            _put(fields, "attack_bonus", bonus)


def _put_attacks(fields: Row) -> None:
    if weapon := _attack(fields, "weapon", ("kind", "damage", "attack_modifier", "table")):
        if "kind" not in weapon:
            weapon["kind"], sure = _kind_of_weapon(weapon.get("name", ""), fields.get("kind") == "monster")
            _mark_guess(fields, "weapon", sure)
        fields["weapon"] = weapon
    if touch := _attack(fields, "touch_attack", ("damage",)):
        fields["touch_attack"] = touch


def _attack(fields: Row, column: str, parts: Sequence[str]) -> Row:
    """Gather the columns of one attack. Its dice may follow its name: `Club (1d10)`."""
    attack = {part: fields.pop(f"{column}_{part}") for part in parts if f"{column}_{part}" in fields}
    name = fields.pop(column, "")
    if name.lower() in _NO_WEAPON:
        return {}
    if found := _DICE_AFTER_A_NAME.fullmatch(plain_signs(name)):
        name = name[: found.end(1)]
        _put(attack, "damage", CELL_READERS["weapon_damage"](found[2]))
    if re.search(r"\b[0-9]*d[0-9]|[0-9]-[0-9]", name):
        raise RosterError(
            f'Give one {column} and its dice, such as "Bite 1d8", and not {quoted(found[0] if found else name)}.'
        )
    return {"name": name, **attack} if name else attack


def _kind_of_weapon(name: str, monster: bool) -> tuple[str, bool]:
    weapon, sure = choose_weapon(Reading(weapons=[SheetWeapon(name, "1d6")]), monster)
    return (weapon["kind"], sure) if weapon else ("natural", False)


def _mark_guess(fields: Row, name: str, sure: bool) -> None:
    if not sure:
        fields["assumed"] = [*fields.get("assumed", ()), name]

"""A row's attacks: from columns for each part of one, or from a list as a book prints it."""

import re
from collections.abc import Sequence

from tussle.readers.rosters.attacks import PrintedAttack, read_attacks
from tussle.readers.rosters.guessing import mark_guess, put_attacks
from tussle.readers.rosters.records import Row
from tussle.readers.rosters.rows import put_once
from tussle.readers.rosters.values import CELL_READERS, PrintedDamage
from tussle.readers.systems.reading import Reading, SheetWeapon
from tussle.readers.systems.weapons import choose_weapon
from tussle.readers.text import plain_text
from tussle.rules.binding.seizing import SEIZING_ATTACK
from tussle.rules.combatant import TOUCH_ATTACK, WEAPON
from tussle.rules.notation import DICE_PATTERN, plain_signs

_NO_WEAPON = ("none", "no", "unarmed")
_DICE_AFTER_A_NAME = re.compile(rf"(.*?)[ ,(]*\b({DICE_PATTERN})\)?", re.IGNORECASE)
_DICE = re.compile(r"\b[0-9]*d[0-9]|[0-9]-[0-9]")


def put_row_attacks(fields: Row) -> list[PrintedAttack]:
    """Return every attack that the row lists, for guesses."""
    if touch := _gather(fields, "touch_attack", list(TOUCH_ATTACK.fields)):
        fields["touch_attack"] = touch
    _put_seizing_attack(fields)
    listed, weapon = fields.pop("attacks", ""), _gather(fields, "weapon", list(WEAPON.fields))
    name, damage = weapon.get("name", ""), weapon.get("damage", "")
    attacks = read_attacks(
        plain_text(listed if not name or re.search("[a-z]{3}", listed) else name), plain_text(damage)
    )
    if isinstance(damage, PrintedDamage) or _DICE.search(name) or (listed and not name):
        put_attacks(fields, read_attacks(plain_text(name), plain_text(damage)) if name else attacks)
        if "weapon" in fields:
            fields["weapon"] |= {part: value for part, value in weapon.items() if part not in ("name", "damage")}
    elif weapon:
        fields["weapon"] = weapon
        if "kind" not in weapon:
            weapon["kind"] = _guess_kind(fields, name)
        put_attacks(fields, [each for each in attacks if each.bonus is not None and listed])
    return attacks


def _put_seizing_attack(fields: Row) -> None:
    """A "no" is kept as None, so that nothing is guessed in its place."""
    columns = {part: f"seizing_attack_{part}" for part in SEIZING_ATTACK.fields}
    parts = {part: fields.pop(column) for part, column in columns.items() if column in fields}
    if stated := fields.get("seizing_attack", {}) | parts:
        fields["seizing_attack"] = stated
    elif "seizing_attack" in fields:
        fields["seizing_attack"] = None


def _gather(fields: Row, column: str, parts: Sequence[str]) -> Row:
    """Gather the columns of one attack. Its dice may follow its name: `Club (1d10)`."""
    attack = {part: fields.pop(f"{column}_{part}") for part in parts if f"{column}_{part}" in fields}
    name = fields.pop(column, "")
    if name.lower() in _NO_WEAPON:
        return {}
    if (found := _DICE_AFTER_A_NAME.fullmatch(plain_signs(name))) and not _DICE.search(found[1]):
        name = name[: found.end(1)]
        put_once(attack, "damage", CELL_READERS["touch_attack_damage"](found[2]))
    return {"name": name, **attack} if name else attack


def _guess_kind(fields: Row, name: str) -> str:
    weapon, sure = choose_weapon(Reading(weapons=[SheetWeapon(name, "1d6")]), fields.get("kind") == "monster")
    if not (weapon and sure):
        mark_guess(fields, "weapon")
    return str(weapon["kind"]) if weapon else "natural"

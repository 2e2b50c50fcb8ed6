"""What a heading means."""

import re
from difflib import get_close_matches

from tussle.readers.lines.words import squash
from tussle.readers.rosters.records import RosterError, quoted
from tussle.rules.sheet import FIELDS

# Beyond the API's own names. `ac` is either armour class, and `monster` is a name that also tells the kind.
_ALSO_CALLED = {
    "name": "combatant, character, character name, creature, creature name, full name",
    "monster": "monster name",
    "id": "",
    "public_name": "known as, alias, disguise",
    "side": "team, faction",
    "hit_dice": "hd, hit die, level, lvl, hd level, level hd",
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "strength_modifier": "str mod, str modifier, strength mod, str bonus, strength bonus",
    "damage_bonus": "dmg bonus, damage mod, damage modifier",
    "ac": "armor class, armour class, ac aac",
    "armor_class": "aac, ascending ac, ac ascending, ac asc, asc ac, ascending armor class, ascending armour class, "
    "armor class ascending, armour class ascending",
    "descending_armor_class": "dac, descending ac, ac descending, ac desc, desc ac, descending armour class, "
    "armor class descending, armour class descending",
    "attack_bonus": "ab, bab, to hit bonus, attack mod, atk bonus, melee bonus",
    "thac0": "thaco",
    "weapon": "weapon name",
    "weapon_kind": "weapon type, weapon size",
    "weapon_damage": "damage, dmg",
    "weapon_attack_modifier": "weapon bonus",
    "weapon_table": "",
    "touch_attack": "touch, touch attack name",
    "touch_attack_damage": "touch damage",
    "count": "qty, quantity, how many, copies",
    "class": "",
    "type": "",
    "assumed": "",
}
_MEANINGS = {
    squash(heading): column
    for column, others in (dict.fromkeys(FIELDS, "") | _ALSO_CALLED).items()
    for heading in (column, *others.split(", "))
    if heading and heading != "armor_class"
}
_NO_MISSPELLING = ("attack", "attacks", "country", "breath", "condition", "conditions", "length", "weapons", "armor")
NAMING = ("name", "monster", "id")


def column_of(heading: str) -> str | None:
    """Only the API's own spelling of `armor_class` says that it ascends."""
    if heading.strip().lower() in ("armor_class", "armour_class"):
        return "armor_class"
    without_remark = re.sub(r"[(\[][^()\[\]]*[)\]]", "", heading[:200])
    return _MEANINGS.get(squash(heading[:200])) or _MEANINGS.get(squash(without_remark))


def refuse_if_misspelt(heading: str) -> None:
    typed = squash(heading[:200])
    if len(typed) > 3 and typed not in _NO_MISSPELLING:
        for near in get_close_matches(typed, _MEANINGS, n=1, cutoff=0.82):
            raise RosterError(
                f'{quoted(heading)} is not a field. Did you mean "{_MEANINGS[near]}"? '
                "To have it passed over, put # in front of it."
            )

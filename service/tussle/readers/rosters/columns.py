"""Finding the column that a heading names."""

import re
from difflib import get_close_matches

from tussle.readers.rosters.records import RosterError
from tussle.readers.synonyms import FIELD_SYNONYMS
from tussle.readers.text import quoted, squash
from tussle.rules.sheet import FIELDS

# Headings other than the API's field names. `monster` is a name that also makes the combatant a monster.
_ALSO_CALLED = FIELD_SYNONYMS | {
    "name": "combatant, character, character name, creature, creature name, full name",
    "monster": "monster name",
    "id": "",
    "public_name": "known as, alias, disguise",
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
_NOT_MISSPELLINGS = ("attack", "attacks", "country", "breath", "condition", "conditions", "length", "weapons", "armor")
NAME_COLUMNS = ("name", "monster", "id")


def column_of(heading: str) -> str | None:
    """The API's `armor_class` is always ascending, but "Armor class" may be either."""
    if heading.strip().lower() in ("armor_class", "armour_class"):
        return "armor_class"
    without_remark = re.sub(r"[(\[][^()\[\]]*[)\]]", "", heading[:200])
    return _MEANINGS.get(squash(heading[:200])) or _MEANINGS.get(squash(without_remark))


def refuse_if_misspelt(heading: str) -> None:
    typed = squash(heading[:200])
    if len(typed) > 3 and typed not in _NOT_MISSPELLINGS:
        for near in get_close_matches(typed, _MEANINGS, n=1, cutoff=0.82):
            raise RosterError(
                f'{quoted(heading)} is not a field. Did you mean "{_MEANINGS[near]}"? '
                "To have it ignored, put # in front of it."
            )

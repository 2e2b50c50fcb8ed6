"""Finding the column that a heading names."""

import re
from difflib import get_close_matches

from tussle.readers.rosters.records import RosterError
from tussle.readers.synonyms import FIELD_SYNONYMS
from tussle.readers.text import quoted, squash
from tussle.rules.binding.seizing import SEIZING_ATTACK
from tussle.rules.sheet import CIRCUMSTANCES, FIELDS

# Headings other than the API's field names. `monster` is a name that also makes the combatant a monster.
_ALSO_CALLED = FIELD_SYNONYMS | {
    "name": "combatant, character, character name, creature, creature name, full name",
    "monster": "monster name",
    "id": "",
    "public_name": "known as, alias, disguise",
    "weapon": "weapon name",
    "weapon_kind": "weapon type, weapon size",
    "weapon_damage": "damage, dmg, dam, dg, damage attack, damage per attack",
    "weapon_attack_modifier": "weapon bonus",
    "weapon_table": "",
    "touch_attack": "touch, touch attack name",
    "touch_attack_damage": "touch damage",
    "hit_points": "hp, hps, hits, current hp, hp each",
    "seizing_attack": "seizes, seizing, seizing attack preset",
    **{f"seizing_attack_{part}": f"seizing {part}" for part in SEIZING_ATTACK.fields if part != "preset"},
    "count": "qty, quantity, how many, copies, no, nr, num, number, no app, no appearing, number appearing, "
    "appearing, na, no enc, no encountered, number encountered",
    "attacks": "attack, att, atk, atks, at, no of attacks, no attacks, number of attacks, no att, no of att",
    "special": "special attacks, special attack, special abilities, specials, sa, sp",
    "to_hit": "hit bonus",
    "base_thac0": "base thaco, thac0 without str, thac0 without strength",
    "base_attack_bonus": "base attack, attack bonus without str, attack bonus without strength",
    "class": "",
    "type": "",
    "assumed": "",
}
_MEANINGS = {
    squash(heading): column
    for column, others in ({name: "" for name in FIELDS if name not in CIRCUMSTANCES} | _ALSO_CALLED).items()
    for heading in (column, *others.split(", "))
    if heading and heading != "armor_class"
}
# Headings close to these are common, and mean something else: "Max HP", "Species", "Notes".
_LIKE_OTHER_HEADINGS = ("attacks", "special", "hit_points", "snares", "seizing_attack", "base_", "to_hit", "count")
_CHECKED_FOR_MISSPELLING = [
    *("count", "quantity"),
    *(heading for heading, column in _MEANINGS.items() if not column.startswith(_LIKE_OTHER_HEADINGS)),
]
_NOT_MISSPELLINGS = ("country", "breath", "condition", "conditions", "length", "weapons", "armor")
NAME_COLUMNS = ("name", "monster", "id")
OPTIONAL_COLUMNS = (
    "hit_points",
    "attacks",
    "seizing_attack",
    "to_hit",
)  # A row is still read when one of these cannot be.
_NUMBER_OF = re.compile(r"# ?(?:of )?(?:at(?:tack|t?k|t)?s?|app(?:earing)?|enc)?\.?", re.IGNORECASE)


def is_ignored(heading: str) -> bool:
    """A `#` in front marks a column to ignore, except where it stands for "number", as in "#" and "#AT"."""
    return heading.startswith("#") and not _NUMBER_OF.fullmatch(heading)


def column_of(heading: str) -> str | None:
    """The API's `armor_class` is always ascending, but "Armor class" may be either."""
    if heading.strip().lower() in ("armor_class", "armour_class"):
        return "armor_class"
    heading = heading.replace("#", "no ") if _NUMBER_OF.fullmatch(heading) else heading
    without_remark = re.sub(r"[(\[][^()\[\]]*[)\]]", "", heading[:200])
    return _MEANINGS.get(squash(heading[:200])) or _MEANINGS.get(squash(without_remark))


def refuse_if_misspelt(heading: str) -> None:
    typed = squash(heading[:200])
    if len(typed) > 3 and typed not in _NOT_MISSPELLINGS:
        for near in get_close_matches(typed, _CHECKED_FOR_MISSPELLING, n=1, cutoff=0.82):
            raise RosterError(
                f'{quoted(heading)} is not a field. Did you mean "{_MEANINGS[near]}"? '
                "To have it ignored, put # in front of it."
            )

"""Other names for a combatant's fields and for their values. Every reader accepts the same ones."""

from collections.abc import Collection

from tussle.readers.text import squash
from tussle.rules import SIZES, InvalidInput
from tussle.rules.errors import unknown_name

# `ac` is not a field: it is an armour class that may be ascending or descending.
FIELD_SYNONYMS = {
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
}
FIELD_NAMED = {name: field for field, names in FIELD_SYNONYMS.items() for name in names.split(", ")} | {"ac": "ac"}
_VALUE_SYNONYMS = {
    **{size[0]: size for size in SIZES},
    **dict.fromkeys(("gargantuan", "grg", "colossal"), "gigantic"),
    **dict.fromkeys(("med", "mansized"), "medium"),
    **dict.fromkeys(("pc", "player", "playercharacter"), "character"),
    **dict.fromkeys(("arm", "swordarm"), "weapon_arm"),
    "sm": "small",
    "lg": "large",
    "npc": "monster",
    "ranged": "missile",
    "shieldarm": "other_arm",
    "bola": "bolas",
    "webspell": "web",
    "wand": "device",
    "psionics": "psionic",
    "suffocation": "suffocating",
}


def find_choice(text: str, choices: Collection[str]) -> str | None:
    typed = squash(text[:200])
    return next((choice for choice in choices if squash(choice) == typed or choice == _VALUE_SYNONYMS.get(typed)), None)


def read_choice(text: str, choices: Collection[str], noun: str) -> str:
    if (found := find_choice(text, choices)) is None:
        raise InvalidInput(unknown_name(text, choices, noun))
    return found

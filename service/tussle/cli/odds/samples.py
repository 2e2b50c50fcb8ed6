"""Ready-made wrestlers, for `tussle odds` and the table of match-ups. The numbers are Tussle's own. None is armed."""

from typing import Any

_MONSTER = {"kind": "monster"}

SAMPLES: dict[str, dict[str, Any]] = {
    "halfling": {"size": "small", "strength": 9, "armor_class": 13, "attack_bonus": 0},
    "man": {"strength": 11, "armor_class": 11, "attack_bonus": 0},
    "champion": {"fighter": True, "hit_dice": 5, "strength": 17, "armor_class": 15, "attack_bonus": 5},
    "goblin": _MONSTER | {"size": "small", "hit_dice": 0.5, "armor_class": 13, "attack_bonus": 0},
    "orc": _MONSTER | {"hit_dice": 1, "armor_class": 13, "attack_bonus": 1},
    "ogre": _MONSTER | {"size": "large", "hit_dice": 4, "armor_class": 14, "attack_bonus": 4},
    "giant": _MONSTER | {"size": "huge", "hit_dice": 8, "armor_class": 15, "attack_bonus": 7},
}

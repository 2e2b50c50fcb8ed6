"""Combatants, actions and settings as they are typed after `tussle odds`."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from tussle.odds.answers import Data
from tussle.readers.synonyms import FIELD_NAMED
from tussle.rules import SIZES, InvalidInput
from tussle.rules.actions import ABILITIES, ACTIONS
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.combatant import KINDS
from tussle.rules.encounter import INTENTS
from tussle.rules.notation import parse_armor_class
from tussle.rules.sheet import ASCENDING_FORM

_WEAPON_PARTS = {"weapon": "kind", "damage": "damage", "table": "table"}
_SEIZING_PARTS = {
    "seizes": "preset",
    "each_round": "each_round",
    "limbs": "limbs",
    "sever": "sever",
    "margin": "margin",
}
_WORDS = {**{size: ("size", size) for size in SIZES}, **{kind: ("kind", kind) for kind in KINDS}}
_MONSTER = {"kind": "monster"}

# Ready-made wrestlers, also used for the table of match-ups. The numbers are Tussle's own. None is armed.
SAMPLES: dict[str, Data] = {
    "halfling": {"size": "small", "strength": 9, "armor_class": 13, "attack_bonus": 0},
    "man": {"strength": 11, "armor_class": 11, "attack_bonus": 0},
    "champion": {"fighter": True, "hit_dice": 5, "strength": 17, "armor_class": 15, "attack_bonus": 5},
    "goblin": _MONSTER | {"size": "small", "hit_dice": 0.5, "armor_class": 13, "attack_bonus": 0},
    "orc": _MONSTER | {"hit_dice": 1, "armor_class": 13, "attack_bonus": 1},
    "ogre": _MONSTER | {"size": "large", "hit_dice": 4, "armor_class": 14, "attack_bonus": 4},
    "giant": _MONSTER | {"size": "huge", "hit_dice": 8, "armor_class": 15, "attack_bonus": 7},
}


class Typed(NamedTuple):
    """`orc:hd=2,large` is the name `orc` with two stats."""

    name: str
    stats: Data

    @property
    def stands_alone(self) -> bool:
        return bool(self.stats) or self.name.lower() in SAMPLES


def read_combatant(text: str) -> Typed:
    name, _, listed = text.partition(":")
    stats: Data = {}
    for part in filter(None, (each.strip() for each in listed.split(","))):
        field, value = read_pair(part) if "=" in part else _WORDS.get(part.lower(), (part.lower(), True))
        if field in _WEAPON_PARTS:
            stats.setdefault("weapon", {"kind": "natural"})[_WEAPON_PARTS[field]] = value
        elif field in _SEIZING_PARTS:
            stats.setdefault("seizing_attack", {})[_SEIZING_PARTS[field]] = "constrict" if value is True else value
        elif field == "ac":
            stats.update([parse_armor_class(str(value), "ascending")])
        else:
            stats[FIELD_NAMED.get(field, field)] = value
    return Typed(name, stats)


def read_pair(text: str) -> tuple[str, Any]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not (name and equals and value):
        raise InvalidInput(f'Write "{text}" as NAME=VALUE.')
    if re.fullmatch("[+-]?[0-9]{1,9}", value):
        return name.lower(), int(value)
    return name.lower(), {"true": True, "false": False}.get(value.lower(), value)


def as_entries(typed: Iterable[Typed]) -> list[Data]:
    """Make entries for `combatants`. Typed stats override those of a sample, and namesakes are numbered."""
    typed, seen = list(typed), Counter[str]()
    entries = []
    for name, stats in typed:
        seen[name] += 1
        who = f"{name} {seen[name]}" if sum(each.name == name for each in typed) > 1 else name
        sample = SAMPLES.get(name.lower(), {})
        kept = {field: value for field, value in sample.items() if field not in map(ASCENDING_FORM.get, stats)}
        entries.append({"id": who, "name": who[:1].upper() + who[1:], **kept, **stats})
    return entries


def read_attempt(text: str, actor: str, target: str) -> Data:
    """Read an action given as one word, or as JSON without its actor and target. An unknown word is a maneuver."""
    both, word = {"actor": actor, "target": target}, "_".join(text.lower().replace("-", " ").split())
    if text.lstrip().startswith("{"):
        try:
            written: Data = json.loads(text)
        except ValueError as error:
            raise InvalidInput(f"The action is not JSON: {error}.") from None
        fields = kind.record().fields if (kind := ACTIONS.get(str(written.get("type")))) else ()
        return {field: who for field, who in both.items() if field in fields} | written
    if word in ("grab", "attack", "break_free", "seize", "free"):
        return {"type": word, **both}
    if word == "cut":
        return {"type": "free", **both, "cut": True}
    if word in ABILITIES:
        return {"type": "use_ability", "actor": actor, "ability": word}
    if word in INTENTS:
        return {"type": "declare", **both, "intent": word}
    if word in SNARE_PRESETS:
        return {"type": "snare", **both, "preset": word}
    return {"type": "maneuver", **both, "maneuver": word}

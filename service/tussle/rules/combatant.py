"""A combatant as the rules read them, with every default worked out (C2, C3)."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tussle.rules.binding.seizing import SeizingAttack, read_seizing_attack
from tussle.rules.fields import Choice, DiceText, Integer, Record, TableName, Text
from tussle.rules.notation import Dice, parse_dice

KINDS = ("character", "monster")
SIZES = ("tiny", "small", "medium", "large", "huge", "gigantic")
WEAPON_KINDS = ("natural", "small", "large", "missile", "punch", "touch")
WIELDED_KINDS = ("small", "large", "missile")

WEAPON = Record(
    "Weapon",
    {
        "name": Text(least=0),
        "kind": Choice(WEAPON_KINDS, "a kind of weapon"),
        "damage": DiceText(),
        "attack_modifier": Integer(),
        "table": TableName(),
    },
    required=("kind",),
)
TOUCH_ATTACK = Record("TouchAttack", {"name": Text(least=0), "damage": DiceText()})

_DEFAULT_DAMAGE = {"punch": "1d2", "touch": None}
_DEFAULT_WEAPON_NAMES = {"natural": "natural weapons", "punch": "punch", "touch": "touch"}
_TOP_SCORE_OF_EACH_MODIFIER = (3, 5, 8, 12, 15, 17)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    kind: str
    damage: Dice | None
    attack_modifier: int = 0
    table: str | None = None


@dataclass(frozen=True, slots=True)
class TouchAttack:
    name: str
    damage: Dice | None


@dataclass(frozen=True, slots=True)
class Combatant:
    id: str
    name: str
    public_name: str
    side: str
    strength: int
    strength_modifier: int
    damage_bonus: int
    weapon: Weapon | None
    touch_attack: TouchAttack | None
    seizing_attack: SeizingAttack | None
    kind: str = "character"
    fighter: bool = False
    size: str = "medium"
    hit_dice: float = 1
    dexterity: int = 10
    constitution: int = 10
    armor_class: int = 10
    attack_bonus: int = 0
    counters: bool = True
    breathes: bool = True
    can_punch: bool = False
    incorporeal: bool = False
    defeated: bool = False  # Marked so by the table, or with no hit points left (X8).
    hidden: bool = False
    conditions: Sequence[str] = ()  # The lasting conditions that they entered the encounter with.
    hit_points: int | None = None
    snares: Sequence[str] | None = None

    @property
    def size_rank(self) -> int:
        return SIZES.index(self.size)


def strength_modifier(strength: int) -> int:
    return bisect_left(_TOP_SCORE_OF_EACH_MODIFIER, strength) - 3


def read_combatant(id: str, values: Mapping[str, Any], quick_strength: int) -> Combatant:
    name = values.get("name", id)
    modifier = values.get("strength_modifier", strength_modifier(values["strength"]) if "strength" in values else 0)
    defaults = {
        "name": name,
        "public_name": name,
        "side": values.get("kind", "character"),
        "strength": quick_strength,
        "strength_modifier": modifier,
        "damage_bonus": modifier,
    }
    worked_out = {
        "weapon": read_weapon(values["weapon"]) if "weapon" in values else None,
        "touch_attack": _read_touch_attack(values["touch_attack"]) if "touch_attack" in values else None,
        "seizing_attack": read_seizing_attack(values["seizing_attack"]) if "seizing_attack" in values else None,
        "defeated": values.get("defeated", False) or values.get("hit_points", 1) <= 0,
    }
    return Combatant(id=id, **{**defaults, **values, **worked_out})


def read_weapon(entry: Mapping[str, Any]) -> Weapon:
    """The entry has been checked against `WEAPON`."""
    kind, damage = entry["kind"], entry.get("damage")
    return Weapon(
        name=entry.get("name") or _DEFAULT_WEAPON_NAMES.get(kind, "weapon"),
        kind=kind,
        damage=_dice(_DEFAULT_DAMAGE.get(kind, "1d6") if damage is None else damage),
        attack_modifier=entry.get("attack_modifier") or 0,
        table=entry.get("table"),
    )


def _read_touch_attack(entry: Mapping[str, Any]) -> TouchAttack:
    return TouchAttack(entry.get("name") or "touch", _dice(entry.get("damage")))


def _dice(notation: str | None) -> Dice | None:
    return None if notation is None else parse_dice(notation)


PUNCH = read_weapon({"kind": "punch"})

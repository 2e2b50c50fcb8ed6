"""A combatant as the rules read him, with every default worked out (C2, C3)."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tussle.rules.dice import Dice, parse_dice
from tussle.rules.errors import InvalidInput, require_choice, require_known_fields, require_type, require_whole
from tussle.rules.limits import SCORE

KINDS = ("character", "monster")
SIZES = ("tiny", "small", "medium", "large", "huge", "gigantic")
WEAPON_KINDS = ("natural", "small", "large", "missile", "punch", "touch")
WIELDED_KINDS = ("small", "large", "missile")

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
    defeated: bool = False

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
    attacks = {
        "weapon": read_weapon(values["weapon"]) if "weapon" in values else None,
        "touch_attack": read_touch_attack(values["touch_attack"]) if "touch_attack" in values else None,
    }
    return Combatant(id=id, **{**defaults, **values, **attacks})


def read_weapon(entry: Mapping[str, Any]) -> Weapon:
    given = _given(entry, ("name", "kind", "damage", "attack_modifier", "table"))
    kind = require_choice(given.get("kind", ""), WEAPON_KINDS, "a kind of weapon", "kind")
    return Weapon(
        name=given.get("name") or _DEFAULT_WEAPON_NAMES.get(kind, "weapon"),
        kind=kind,
        damage=_damage(given.get("damage", _DEFAULT_DAMAGE.get(kind, "1d6"))),
        attack_modifier=require_whole(given.get("attack_modifier", 0), -SCORE, SCORE, "attack_modifier"),
        table=given.get("table"),
    )


def read_touch_attack(entry: Mapping[str, Any]) -> TouchAttack:
    given = _given(entry, ("name", "damage"))
    return TouchAttack(given.get("name") or "touch", _damage(given.get("damage")))


def _given(entry: object, known: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(entry, Mapping):
        raise InvalidInput(f"Give an object with the fields {', '.join(known)}.")
    require_known_fields(entry, known)
    given = {name: value for name, value in entry.items() if value is not None}
    for name in ("name", "table"):
        require_type(given.get(name, ""), str, name)
    return given


def _damage(notation: str | None) -> Dice | None:
    try:
        return None if notation is None else parse_dice(notation)
    except InvalidInput as error:
        raise error.within("damage") from None


PUNCH = read_weapon({"kind": "punch"})

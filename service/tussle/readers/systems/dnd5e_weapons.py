"""dnd5e's weapons, and the features with which some monsters attack."""

import re

from tussle.readers.systems.actor import Document
from tussle.readers.systems.dnd5e_armor import magic
from tussle.readers.systems.number import ZERO, Number, References, highest
from tussle.readers.systems.paths import as_object, as_objects
from tussle.readers.systems.reading import SheetWeapon

_KINDS = {"natural": "natural", "monster": "natural", "simpleR": "missile", "martialR": "missile"}
_PLUS_MODIFIER = re.compile(r"\+\s{0,3}@mod")


def read_weapons(items: list[Document], references: References) -> list[SheetWeapon]:
    return [_weapon(item, references) for item in items if _makes_attacks(item)]


def _activities(weapon: Document) -> list[Document]:
    return [Document(activity) for activity in as_objects(list(as_object(weapon.raw("system.activities")).values()))]


def _makes_attacks(weapon: Document) -> bool:
    """Breath and lightning are listed as weapons, but use a saving throw and not an attack roll."""
    activities = _activities(weapon)
    if activities or weapon.type != "weapon":
        return any(activity.type == "attack" for activity in activities)
    return weapon.text("system.actionType") != "save"


def _weapon(weapon: Document, references: References) -> SheetWeapon:
    """The wielder's own bonuses assume Strength, so a weapon that uses another ability carries the difference."""
    attack = next((activity for activity in _activities(weapon) if activity.type == "attack"), Document({}))
    kind = _KINDS.get(weapon.text("system.type.value") or weapon.text("system.weaponType"))
    kind = "missile" if attack.text("attack.type.value") == "ranged" else kind
    ability, strength = _ability(weapon, attack, kind, references), references["abilities.str.mod"]
    known = {**references, "mod": ability}
    enchantment = magic(weapon, "system.magicalBonus")
    to_hit = attack.bonus("attack.bonus", known) + weapon.bonus("system.attackBonus", known)
    if attack.flag("attack.flat"):
        to_hit -= references["prof"] + ability + enchantment
    dice, added = _damage(weapon, attack, known)
    return SheetWeapon(
        name=weapon.name,
        damage=dice,
        kind=kind,
        attack_modifier=to_hit + enchantment + ability - strength,
        extra_damage=added + enchantment,
        strength_in_damage=strength,
    )


def _ability(weapon: Document, attack: Document, kind: str | None, references: References) -> Number:
    strength, dexterity = references["abilities.str.mod"], references["abilities.dex.mod"]
    named = attack.text("attack.ability") or weapon.text("system.ability")
    if named:
        return references.get(f"abilities.{named}.mod", ZERO.as_guess(named != "none"))
    if kind == "natural" or "fin" in weapon.words("system.properties"):
        return highest(strength, dexterity)
    return dexterity if kind == "missile" else strength


def _damage(weapon: Document, attack: Document, references: References) -> tuple[str, Number]:
    """The dice, and everything that the system adds to them."""
    if formula := weapon.text("system.damage.parts.0.0"):  # Before dnd5e 4.
        return _PLUS_MODIFIER.sub("", formula), references["mod"] if "@mod" in formula else ZERO
    own = _part(Document(as_object(weapon.raw("system.damage.base"))), references["mod"], references)
    return own or _part(Document(as_object(attack.raw("damage.parts.0"))), ZERO, references) or ("", ZERO)


def _part(part: Document, implied: Number, references: References) -> tuple[str, Number] | None:
    """The system adds the modifier `implied` to a weapon's own dice, but not to flat damage."""
    if part.flag("custom.enabled"):
        formula = part.text("custom.formula")
        added = references["mod"] if "@mod" in formula else implied if re.search(r"d\d|@", formula) else ZERO
        return _PLUS_MODIFIER.sub("", formula), added
    number, sides, bonus = part.number("number"), part.number("denomination"), part.bonus("bonus", references)
    if number and sides:
        return f"{number.value:.0f}d{sides.value:.0f}", bonus + (ZERO if "@mod" in part.text("bonus") else implied)
    return ("1", bonus - 1) if part.text("bonus") else None

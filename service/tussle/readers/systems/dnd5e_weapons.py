"""dnd5e's weapons, and the features with which some monsters attack."""

import re

from tussle.readers.systems.actor import Document
from tussle.readers.systems.dnd5e_armor import magic
from tussle.readers.systems.markup import MARKUP_LENGTH, plain_text
from tussle.readers.systems.number import ZERO, Number, References, highest, total
from tussle.readers.systems.paths import as_object, as_objects
from tussle.readers.systems.reading import SheetWeapon

_KINDS = {"natural": "natural", "monster": "natural", "simpleR": "missile", "martialR": "missile"}
_PLUS_MODIFIER = re.compile(r"\+\s{0,3}@mod")
_DAMAGE_COMMAND = re.compile(r"\[\[/damage\b([^\[\]]{0,200})\]\]")
_WRITTEN_DICE = re.compile(r"\b\d{1,2}d\d{1,3}\b(?: ?[+-] ?\d{1,3}\b)?")
_MOST_PARTS = 4
_MOST_ACTIVITIES = 20
_MOST_WEAPONS = 100


def read_weapons(items: list[Document], references: References) -> list[SheetWeapon]:
    return [_weapon(item, references) for item in list(filter(makes_attacks, items))[:_MOST_WEAPONS]]


def _activities(weapon: Document) -> list[Document]:
    listed = list(as_object(weapon.raw("system.activities")).values())
    return [Document(activity) for activity in as_objects(listed[:_MOST_ACTIVITIES])]


def makes_attacks(weapon: Document) -> bool:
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
    elif weapon.raw("system.proficient") in (0, False):
        to_hit -= references["prof"]
    parts = _damage(weapon, attack, known)
    return SheetWeapon(
        name=weapon.name,
        damage=" + ".join(dice for dice, _ in parts),
        kind=kind,
        attack_modifier=to_hit + enchantment + ability - strength,
        extra_damage=total(added for _, added in parts) + enchantment,
        strength_in_damage=strength,
        # A further part, such as poison, may depend on a saving throw. A feature's default ability is not known.
        sure=len(parts) < 2 and (weapon.type == "weapon" or bool(attack.text("attack.ability"))),
        text=described(weapon, references),
    )


def _ability(weapon: Document, attack: Document, kind: str | None, references: References) -> Number:
    strength, dexterity = references["abilities.str.mod"], references["abilities.dex.mod"]
    named = attack.text("attack.ability") or weapon.text("system.ability")
    if named:
        return references.get(f"abilities.{named}.mod", ZERO.as_guess(named != "none"))
    if kind == "natural" or "fin" in weapon.words("system.properties"):
        return highest(strength, dexterity)
    return dexterity if kind == "missile" else strength


def _damage(weapon: Document, attack: Document, references: References) -> list[tuple[str, Number]]:
    """For each part of the damage, its dice and everything that the system adds to them."""
    if weapon.text("system.damage.parts.0.0"):  # Before dnd5e 4.
        formulas = filter(None, (weapon.text(f"system.damage.parts.{place}.0") for place in range(_MOST_PARTS)))
        return [(_PLUS_MODIFIER.sub("", one), references["mod"] if "@mod" in one else ZERO) for one in formulas]
    base = _part(Document(as_object(weapon.raw("system.damage.base"))), references["mod"], references)
    extra = _parts(attack, references)
    return [base, *extra] if base and (attack.flag("damage.includeBase", default=True) or not extra) else extra


def _parts(activity: Document, references: References) -> list[tuple[str, Number]]:
    parts = as_objects(activity.raw("damage.parts"))[:_MOST_PARTS]
    return [found for part in parts if (found := _part(Document(part), ZERO, references))]


def described(item: Document, references: References) -> str:
    """The item's description, with the dice filled in where it only refers to an activity's damage."""
    activities = {one.text("_id") or one.text("id"): one for one in _activities(item)}

    def dice(command: re.Match[str]) -> str:
        if written := _WRITTEN_DICE.search(command[1]):
            return written[0]
        named = re.search(r"activity=(\w+)", command[1])
        chosen = [activities.get(named[1], Document({}))] if named else activities.values()
        own = next((one for one in chosen if one.type == "attack" or one.raw("damage.parts.0")), Document({}))
        known = {**references, "mod": references["abilities.str.mod"]}
        parts = [] if own.type == "attack" else _parts(own, known)
        return f"{parts[0][0]}{parts[0][1].value:+.0f}".removesuffix("+0") if parts else ""

    return plain_text(_DAMAGE_COMMAND.sub(dice, item.text("system.description.value")[:MARKUP_LENGTH]))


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

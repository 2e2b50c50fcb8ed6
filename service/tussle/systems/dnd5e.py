"""Dungeons & Dragons fifth edition. Its numbers are taken as they are, on its own scale."""

import re
from dataclasses import replace

from tussle.systems.actor import Actor, Document
from tussle.systems.dnd5e_armor import ARMOR_CLASS, armor_class, magic
from tussle.systems.figure import ZERO, Figure, highest, total
from tussle.systems.formula import References
from tussle.systems.paths import as_object, as_objects
from tussle.systems.reading import Arm, Reading, System, damage_by_method
from tussle.systems.scores import SCORES, d20_modifier, modifier, score_paths
from tussle.systems.size import size_named

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_KINDS = {"natural": "natural", "simpleR": "missile", "martialR": "missile"}


def _character(actor: Actor) -> Reading:
    level = _class_levels(actor)
    sheet = _common(actor, level, actor.equipped("weapon"))
    # A character's maximum is not stored; without a class he has none yet.
    return replace(sheet, hit_dice=level if level.value else None, max_hit_points=sheet.max_hit_points or level)


def _npc(actor: Actor) -> Reading:
    levels = _class_levels(actor)
    rank = highest(actor.number("system.details.cr", 1), levels)
    dice = re.match(r"\(?\s*(\d{1,4})\s*d\d", actor.text("system.attributes.hp.formula"), re.IGNORECASE)
    hit_dice = levels + int(dice[1]) if dice else levels if levels.value else None
    return replace(_common(actor, rank, actor.equipped("weapon") or actor.items_of("weapon")), hit_dice=hit_dice)


def _common(actor: Actor, rank: Figure, weapons: list[Document]) -> Reading:
    references = _references(actor, rank)
    strength = references["abilities.str.mod"]
    return Reading(
        scores={name: actor.figure(f"system.abilities.{name[:3]}.value") for name in SCORES},
        strength_modifier=strength,
        damage_bonus=strength + actor.bonus("system.bonuses.mwak.damage", references),
        armor_class=armor_class(actor, references),
        attack_bonus=strength + references["prof"] + actor.bonus("system.bonuses.mwak.attack", references),
        hit_points=actor.figure("system.attributes.hp.value"),
        max_hit_points=actor.figure("system.attributes.hp.max"),
        size=size_named(actor.text("system.traits.size")),
        character_class=" ".join(f"{item.text('system.identifier')} {item.name}" for item in actor.items_of("class")),
        ancestry=actor.text("system.details.type.value") or actor.text("system.details.type"),
        cannot_be_grappled="grappled" in actor.words("system.traits.ci.value"),
        arms=[_arm(weapon, references) for weapon in weapons if _makes_attacks(weapon)],
    )


def _class_levels(actor: Actor) -> Figure:
    return total(item.number("system.levels", 1) for item in actor.items_of("class")).doubted(actor.items_missing)


def _references(actor: Actor, rank: Figure) -> References:
    """What the sheet's formulas may name after an @."""
    proficiency = actor.derived("system.attributes.prof", rank.through(lambda level: (max(level, 1) + 7) // 4))
    references = {"prof": proficiency, "attributes.prof": proficiency}
    for key in _ABILITIES:
        worked_out = modifier(actor.figure(f"system.abilities.{key}.value"), d20_modifier)
        references[f"abilities.{key}.mod"] = actor.derived(f"system.abilities.{key}.mod", worked_out)
    return references


def _activities(weapon: Document) -> list[Document]:
    return [Document(activity) for activity in as_objects(list(as_object(weapon.raw("system.activities")).values()))]


def _makes_attacks(weapon: Document) -> bool:
    """Breath and lightning are weapons too, but call for a save."""
    activities = _activities(weapon)
    return any(one.type == "attack" for one in activities) if activities else weapon.text("system.actionType") != "save"


def _arm(weapon: Document, references: References) -> Arm:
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
    dice, added = _damage(weapon, known)
    return Arm(
        name=weapon.name,
        damage=dice,
        kind=kind,
        attack_modifier=to_hit + enchantment + ability - strength,
        extra_damage=added + enchantment,
        strength_in_damage=strength,
    )


def _ability(weapon: Document, attack: Document, kind: str | None, references: References) -> Figure:
    strength, dexterity = references["abilities.str.mod"], references["abilities.dex.mod"]
    named = attack.text("attack.ability") or weapon.text("system.ability")
    if named:
        return references.get(f"abilities.{named}.mod", ZERO.doubted(named != "none"))
    if kind == "natural" or "fin" in weapon.words("system.properties"):
        return highest(strength, dexterity)
    return dexterity if kind == "missile" else strength


def _damage(weapon: Document, references: References) -> tuple[str, Figure]:
    """The dice, and everything that the system adds to them."""
    base = Document(as_object(weapon.raw("system.damage.base")))
    if not base.data:  # Before dnd5e 4, a formula that names the modifier itself.
        formula = weapon.text("system.damage.parts.0.0")
        return re.sub(r"\+\s{0,3}@mod", "", formula), references["mod"] if "@mod" in formula else ZERO
    if base.flag("custom.enabled"):
        formula = base.text("custom.formula")
        return re.sub(r"\+\s{0,3}@mod", "", formula), references["mod"] if re.search(r"d\d|@", formula) else ZERO
    number, sides, bonus = base.figure("number"), base.figure("denomination"), base.bonus("bonus", references)
    if number and sides:
        return f"{number.value:.0f}d{sides.value:.0f}", bonus + (
            ZERO if "@mod" in base.text("bonus") else references["mod"]
        )
    return ("1", bonus - 1) if base.text("bonus") else ("", ZERO)


DND5E = System(
    label="Dungeons & Dragons Fifth Edition",
    read_character=_character,
    read_monster=_npc,
    character_types=["character"],
    monster_types=["npc"],
    live_paths=[
        *score_paths("system.abilities.{}.value", "system.abilities.{}.mod"),
        *(ARMOR_CLASS, "system.attributes.prof", "system.bonuses.mwak.attack", "system.bonuses.mwak.damage"),
        *("system.traits.size", "system.traits.ci.value", "system.attributes.hp.value", "system.attributes.hp.max"),
    ],
    hit_points="system.attributes.hp.value",
    damage=damage_by_method("applyDamage"),
)

"""Dungeons & Dragons fifth edition. Its numbers are taken as they are, on its own scale."""

import re
from dataclasses import replace

from tussle.readers.guesses.creature import Trait
from tussle.readers.synonyms import find_choice
from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.creature import trait_items
from tussle.readers.systems.dnd5e_armor import ARMOR_CLASS, armor_class
from tussle.readers.systems.dnd5e_weapons import described, makes_attacks, read_weapons
from tussle.readers.systems.number import Number, References, highest, total
from tussle.readers.systems.reading import Reading, System, damage_by_method
from tussle.readers.systems.stats import SCORES, d20_modifier, modifier, score_paths
from tussle.rules import SIZES

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_DAMAGE_TYPES = {
    "weapon_types": "system.damage.base.types",
    "weapon_properties": "system.properties",
    "unarmed": dict.fromkeys(("punch", "harm.dealt", "throw.landed", "maneuver.damaged"), "bludgeoning"),
    "preview": "calculateDamage",
}


def _character(actor: Actor) -> Reading:
    level = _class_levels(actor)
    sheet = _common(actor, level, actor.equipped("weapon"))
    # A character's maximum hit points are not stored. A character without a class has none yet.
    return replace(sheet, hit_dice=level if level.value else None, max_hit_points=sheet.max_hit_points or level)


def _npc(actor: Actor) -> Reading:
    levels = _class_levels(actor)
    rank = highest(actor.number_or_guess("system.details.cr", 1), levels)
    dice = re.match(r"\(?\s*(\d{1,4})\s*d\d", actor.text("system.attributes.hp.formula"), re.IGNORECASE)
    hit_dice = levels + int(dice[1]) if dice else levels if levels.value else None
    weapons = [*(actor.equipped("weapon") or actor.items_of("weapon")), *actor.items_of("feat")]
    references = _references(actor, rank)
    traits = [Trait(item.name, described(item, references)) for item in trait_items(actor) if not makes_attacks(item)]
    return replace(_common(actor, rank, weapons), hit_dice=hit_dice, traits=traits)


def _common(actor: Actor, rank: Number, weapons: list[Document]) -> Reading:
    references = _references(actor, rank)
    strength = references["abilities.str.mod"]
    return Reading(
        scores={name: actor.number(f"system.abilities.{name[:3]}.value") for name in SCORES},
        strength_modifier=strength,
        damage_bonus=strength + _melee_bonus(actor, "damage", references),
        armor_class=armor_class(actor, references),
        attack_bonus=strength + references["prof"] + _melee_bonus(actor, "attack", references),
        hit_points=actor.number("system.attributes.hp.value"),
        max_hit_points=actor.number("system.attributes.hp.max"),
        size=find_choice(actor.text("system.traits.size"), SIZES),
        character_class=" ".join(f"{item.text('system.identifier')} {item.name}" for item in actor.items_of("class")),
        ancestry=_creature_type(actor),
        cannot_be_grappled="grappled" in actor.words("system.traits.ci.value"),
        weapons=read_weapons(weapons, references),
    )


def _creature_type(actor: Actor) -> str:
    kind = actor.text("system.details.type.value") or actor.text("system.details.type")
    return f"swarm {kind}" if actor.text("system.details.type.swarm") else kind


def _class_levels(actor: Actor) -> Number:
    levels = total(item.number_or_guess("system.levels", 1) for item in actor.items_of("class"))
    return levels.as_guess(actor.items_missing)


def _references(actor: Actor, rank: Number) -> References:
    """Return the values that the sheet's formulas may refer to with an @."""
    proficiency = actor.derived("system.attributes.prof", rank.apply(lambda level: (max(level, 1) + 7) // 4))
    references = {"prof": proficiency, "attributes.prof": proficiency}
    for key in _ABILITIES:
        worked_out = modifier(actor.number(f"system.abilities.{key}.value"), d20_modifier)
        references[f"abilities.{key}.mod"] = actor.derived(f"system.abilities.{key}.mod", worked_out)
    casting = references.get(f"abilities.{actor.text('system.attributes.spellcasting')}.mod")
    return references | ({"abilities.spellcasting.mod": casting} if casting else {})


def _melee_bonus(actor: Actor, roll: str, references: References) -> Number:
    """dnd5e 6 moved these bonuses, and still supports the old paths."""
    old, new = f"system.bonuses.mwak.{roll}", f"system.rolls.{roll}.mwak.bonus"
    moved = actor.bonus(new, references) + actor.bonus(f"system.rolls.{roll}.bonus", references)
    return moved if actor.live(new) is not None else moved + actor.bonus(old, references)


DND5E = System(
    label="Dungeons & Dragons Fifth Edition",
    read_character=_character,
    read_monster=_npc,
    character_types=["character"],
    monster_types=["npc"],
    live_paths=[
        *score_paths("system.abilities.{}.value", "system.abilities.{}.mod"),
        *(ARMOR_CLASS, "system.attributes.prof", "system.bonuses.mwak.attack", "system.bonuses.mwak.damage"),
        *("system.rolls.attack.mwak.bonus", "system.rolls.damage.mwak.bonus"),
        *("system.traits.size", "system.traits.ci.value", "system.attributes.hp.value", "system.attributes.hp.max"),
    ],
    hit_points="system.attributes.hp.value",
    damage={**damage_by_method("applyDamage"), "types": _DAMAGE_TYPES},
)

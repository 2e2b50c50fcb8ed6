"""Old-School Essentials."""

from dataclasses import replace

from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.number import ZERO, Number
from tussle.readers.systems.reading import Reading, SheetWeapon, System, damage_by_method, hit_points_at, plain_weapon
from tussle.readers.systems.stats import (
    ascending_of,
    classic_modifier,
    modifier,
    read_hit_dice,
    read_scores,
    score_paths,
)


def _character(actor: Actor) -> Reading:
    scores = read_scores(actor, "system.scores.{}.value")
    strength = modifier(scores["strength"], classic_modifier)
    dexterity = modifier(scores["dexterity"], classic_modifier)
    base, melee = _base_attack(actor) or ZERO.as_guess(), strength + actor.bonus("system.thac0.mod.melee")
    return replace(
        hit_points_at(actor, "system.hp"),
        scores=scores,
        strength_modifier=strength,
        damage_bonus=melee,
        armor_class=_worn_armor_class(actor, dexterity),
        attack_bonus=base + melee,
        missile_attack_bonus=base + dexterity + actor.bonus("system.thac0.mod.missile"),
        hit_dice=actor.number("system.details.level"),
        character_class=actor.text("system.details.class"),
        weapons=[_weapon(actor, weapon) for weapon in actor.equipped("weapon")],
    )


def _monster(actor: Actor) -> Reading:
    return replace(
        hit_points_at(actor, "system.hp"),
        armor_class=_in_play(actor, actor.number("system.aac.value"), actor.number("system.ac.value")),
        attack_bonus=_base_attack(actor),
        hit_dice=read_hit_dice(actor.raw("system.hp.hd"), actor.number("system.hp.max")),
        weapons=[_weapon(actor, weapon) for weapon in actor.items_of("weapon")],  # Monsters equip nothing.
    )


def _in_play(actor: Actor, ascending: Number | None, descending: Number | None) -> Number | None:
    return ascending_of(ascending, descending, actor.settings.get("ascendingAC"))


def _base_attack(actor: Actor) -> Number | None:
    return _in_play(actor, actor.number("system.thac0.bba"), actor.number("system.thac0.value"))


def _worn_armor_class(actor: Actor, dexterity: Number) -> Number | None:
    ascending = _body_armor(actor, "aac", 10) + _protection(actor, "aac") + dexterity
    descending = _body_armor(actor, "ac", 9) - _protection(actor, "ac") - dexterity
    return _in_play(
        actor, actor.from_items("system.aac.value", ascending), actor.from_items("system.ac.value", descending)
    )


def _body_armor(actor: Actor, form: str, naked: int) -> Number:
    worn = [armor for armor in actor.equipped("armor") if armor.text("system.type") != "shield"]
    return worn[0].number_or_guess(f"system.{form}.value", naked) if worn else Number(naked)


def _protection(actor: Actor, form: str) -> Number:
    shields = [armor for armor in actor.equipped("armor") if armor.text("system.type") == "shield"]
    shield = shields[0].number_or_guess(f"system.{form}.value", 1) if shields else ZERO
    return shield + actor.bonus(f"system.{form}.mod")


def _weapon(actor: Actor, weapon: Document) -> SheetWeapon:
    listed = plain_weapon(weapon)
    to_hit_only = actor.settings.get("ignoreAttackBonusOnDamageRoll") or actor.flag("system.config.ignoreBonusDamage")
    return listed if to_hit_only else replace(listed, extra_damage=listed.attack_modifier)


OSE = System(
    label="Old-School Essentials",
    read_character=_character,
    read_monster=_monster,
    character_types=["character"],
    monster_types=["monster"],
    live_paths=[
        *score_paths("system.scores.{}.value"),
        *("system.aac.value", "system.ac.value", "system.thac0.bba", "system.thac0.value", "system.thac0.mod.melee"),
        *("system.hp.value", "system.hp.max"),
    ],
    settings=["ascendingAC", "ignoreAttackBonusOnDamageRoll"],
    hit_points="system.hp.value",
    damage=damage_by_method("applyDamage", 1),
)

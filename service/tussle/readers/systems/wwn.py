"""Worlds Without Number, 1.x and 2.x. A character grapples with his Punch skill, as in the book."""

from dataclasses import replace

from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.figure import ZERO, Figure, guess, highest
from tussle.readers.systems.hit_dice import read_hit_dice
from tussle.readers.systems.reading import Arm, Reading, System, damage_by_method
from tussle.readers.systems.scores import (
    Table,
    classic_modifier,
    filled_in,
    modifier,
    read_scores,
    score_paths,
    stepped,
)
from tussle.readers.systems.weapons import missile_if

_UNSKILLED = -2
_MELEE_ARMOR_CLASS = "system.combat.ac.melee.value"
_modifier_table = stepped(-2, 4, 8, 14, 18)
_PROGRESSIONS: dict[str, Table] = {
    "warrior": lambda level: level,
    "partialWarrior": lambda level: level // 2 + 1 + (level >= 5),
    "expert": lambda level: level // 2,
    "mage": lambda level: level // 5,
}


def _character(actor: Actor) -> Reading:
    strength = _modifier(actor, "str")
    unarmed = strength + _skill(actor, "punch")
    return replace(
        _common(actor),
        scores=read_scores(actor, _scores_at(actor) + ".{}.value"),
        strength_modifier=strength,
        damage_bonus=strength,
        armor_class=_worn_armor_class(actor),
        attack_bonus=_class_attack(actor) + unarmed,
        hit_dice=actor.figure("system.details.level"),
        character_class=_class(actor),
        arms=[_skilled_arm(actor, weapon, unarmed) for weapon in actor.equipped("weapon")],
    )


def _monster(actor: Actor) -> Reading:
    second = _is_second(actor)
    damage = actor.bonus("system.combat.damageBonus" if second else "system.damageBonus")
    damage = damage.doubted(actor.flag("system.combat.damageBonusHalfLevel"))
    return replace(
        _common(actor),
        damage_bonus=None if damage == ZERO else damage,
        armor_class=_monster_armor_class(actor) if second else filled_in(actor.figure("system.aac.value")),
        attack_bonus=_monster_attack(actor) if second else actor.figure("system.thac0.bba"),
        hit_dice=read_hit_dice(actor.raw("system.hd" if second else "system.hp.hd"), actor.figure("system.hp.max")),
        arms=[_arm(weapon) for weapon in actor.items_of("weapon")],
    )


def _common(actor: Actor) -> Reading:
    return Reading(hit_points=actor.figure("system.hp.value"), max_hit_points=actor.figure("system.hp.max"))


def _is_second(actor: Actor) -> bool:
    return actor.raw("system.combat") is not None or actor.raw("system.abilities") is not None


def _scores_at(actor: Actor) -> str:
    return "system.abilities" if _is_second(actor) else "system.scores"


def _modifier(actor: Actor, key: str) -> Figure:
    path = f"{_scores_at(actor)}.{key}"
    table = classic_modifier if actor.settings.get("attributeModType") == "bx" else _modifier_table
    tweaks = actor.bonus(f"{path}.bonus") + actor.bonus(f"{path}.tweak") + actor.bonus(f"{path}.baseMod")
    return actor.derived(f"{path}.mod", modifier(filled_in(actor.figure(f"{path}.value")), table) + tweaks)


def _skill(actor: Actor, name: str, item_id: str = "") -> Figure:
    for skill in actor.items_of("skill"):
        if name.lower() in (skill.name.lower(), skill.text("system.slug") or None) or item_id == (
            skill.text("_id") or None
        ):
            return skill.number("system.ownedLevel", -1).through(lambda level: _UNSKILLED if level < 0 else level)
    return guess(0)


def _class(actor: Actor) -> str:
    edges = " ".join(edge.name for edge in actor.items_of("classEdge"))
    return f"{actor.text('system.details.class')} {edges} {'warrior' if actor.flag('system.warrior') else ''}"


def _class_attack(actor: Actor) -> Figure:
    if not _is_second(actor):
        return actor.number("system.thac0.bba", 0)
    level = actor.number("system.details.level", 1)
    names = [edge.text("system.attackProgression") for edge in actor.items_of("classEdge")]
    tables = [_PROGRESSIONS[name] for name in names if name in _PROGRESSIONS] or [_PROGRESSIONS["expert"]]
    base = highest(*map(level.through, tables)) + actor.bonus("system.combat.abMod")
    return actor.from_items("system.combat.ab", base) + _attack_effects(actor)


def _monster_attack(actor: Actor) -> Figure | None:
    base = actor.figure("system.combat.ab")
    return base and base + actor.bonus("system.skill") + _attack_effects(actor)


def _attack_effects(actor: Actor) -> Figure:
    return actor.bonus("system.combat.allAttack") + actor.bonus("system.combat.meleeAttack")


def _monster_armor_class(actor: Actor) -> Figure:
    if actor.equipped("armor"):
        return _worn_armor_class(actor, nimble=False)
    return actor.derived(_MELEE_ARMOR_CLASS, actor.number("system.combat.acManual.melee", 10) + _armor_tweaks(actor))


def _worn_armor_class(actor: Actor, nimble: bool = True) -> Figure:
    """A shield gives its own armour class, or one more than the armour's if that is better."""
    worn = actor.equipped("armor")
    suits = [_protection(armor) + _magic(armor) for armor in worn if armor.text("system.type") != "shield"]
    naked = highest(actor.figure("system.combat.ac.base") or Figure(10), actor.bonus("system.combat.innateAc.min"))
    base = highest(Figure(10), *suits) if suits else naked
    for shield in [armor for armor in worn if armor.text("system.type") == "shield"][-1:]:
        base = highest(_protection(shield), base + 1) + _magic(shield)
    worked_out = base + (_modifier(actor, "dex") if nimble else ZERO) + _armor_tweaks(actor)
    return actor.from_items(_MELEE_ARMOR_CLASS if _is_second(actor) else "system.aac.value", worked_out)


def _protection(armor: Document) -> Figure:
    return armor.figure("system.aac.value") or armor.number("system.ac", 10)


def _magic(armor: Document) -> Figure:
    return armor.bonus("system.aac.mod") + armor.bonus("system.mod")


def _armor_tweaks(actor: Actor) -> Figure:
    if _is_second(actor):
        return actor.bonus("system.combat.ac.mod") + actor.bonus("system.combat.ac.melee.mod")
    return actor.bonus("system.aac.mod")


def _skilled_arm(actor: Actor, weapon: Document, unarmed: Figure) -> Arm:
    arm, ability = _arm(weapon), _modifier(actor, weapon.text("system.score") or "str")
    name = weapon.text("system.skill") or weapon.text("system.skillFallback")
    skill = _skill(actor, name, weapon.text("system.skillId"))
    return replace(
        arm,
        attack_modifier=arm.attack_modifier + ability + skill - unarmed,
        extra_damage=ability + _training(actor) + (skill if weapon.flag("system.skillDamage") else ZERO),
        strength_in_damage=_modifier(actor, "str"),
    )


def _training(actor: Actor) -> Figure:
    """What a character adds to any weapon's damage, such as a warrior's killing blow."""
    if _is_second(actor):
        return actor.bonus("system.combat.allDamage") + actor.bonus("system.combat.meleeDamage")
    killing_blow = actor.number("system.details.level", 1).through(lambda level: (level + 1) // 2)
    return actor.bonus("system.damageBonus") + (killing_blow if actor.flag("system.warrior") else ZERO)


def _arm(weapon: Document) -> Arm:
    kind = missile_if(weapon.flag("system.missile") and not weapon.flag("system.melee"))
    return Arm(weapon.name, weapon.raw("system.damage"), kind, attack_modifier=weapon.bonus("system.bonus"))


WWN = System(
    label="Worlds Without Number",
    read_character=_character,
    read_monster=_monster,
    character_types=["character", "pc"],
    monster_types=["monster", "npc"],
    live_paths=[
        *score_paths(
            "system.scores.{}.value", "system.scores.{}.mod", "system.abilities.{}.value", "system.abilities.{}.mod"
        ),
        *("system.aac.value", "system.thac0.bba", _MELEE_ARMOR_CLASS),
        *(
            "system.combat.ab",
            "system.combat.allAttack",
            "system.combat.meleeAttack",
            "system.hp.value",
            "system.hp.max",
        ),
    ],
    settings=["attributeModType"],
    hit_points="system.hp.value",
    # With armour soak taken off, as 2.x would, an undo would give back more than was lost.
    damage=damage_by_method("applyDamage", 1, {"ignoreSoak": True}),
)

"""Worlds Without Number, 1.x and 2.x. A character grapples with their Punch skill, as in the book."""

from dataclasses import replace

from tussle.readers.systems import stats
from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.number import ZERO, Number, guess, highest
from tussle.readers.systems.reading import Reading, SheetWeapon, System, damage_by_method, hit_points_at, plain_weapon

_UNSKILLED = -2
_MELEE_ARMOR_CLASS = "system.combat.ac.melee.value"
_modifier_table = stats.stepped(-2, 4, 8, 14, 18)
_PROGRESSIONS: dict[str, stats.Lookup] = {
    "warrior": lambda level: level,
    "partialWarrior": lambda level: level // 2 + 1 + (level >= 5),
    "expert": lambda level: level // 2,
    "mage": lambda level: level // 5,
}


def _character(actor: Actor) -> Reading:
    strength = _modifier(actor, "str")
    unarmed = strength + _skill(actor, "punch")
    return replace(
        hit_points_at(actor, "system.hp"),
        scores=stats.read_scores(actor, _scores_at(actor) + ".{}.value"),
        strength_modifier=strength,
        damage_bonus=strength,
        armor_class=_worn_armor_class(actor),
        attack_bonus=_class_attack(actor) + unarmed,
        hit_dice=actor.number("system.details.level"),
        character_class=_class(actor),
        weapons=[_skilled_weapon(actor, weapon, unarmed) for weapon in actor.equipped("weapon")],
    )


def _monster(actor: Actor) -> Reading:
    version_2 = _is_version_2(actor)
    damage = actor.bonus("system.combat.damageBonus" if version_2 else "system.damageBonus")
    damage = damage.as_guess(actor.flag("system.combat.damageBonusHalfLevel"))
    hit_dice = actor.raw("system.hd" if version_2 else "system.hp.hd")
    return replace(
        hit_points_at(actor, "system.hp"),
        damage_bonus=None if damage == ZERO else damage,
        armor_class=_monster_armor_class(actor) if version_2 else stats.filled_in(actor.number("system.aac.value")),
        attack_bonus=_monster_attack(actor) if version_2 else actor.number("system.thac0.bba"),
        hit_dice=stats.read_hit_dice(hit_dice, actor.number("system.hp.max")),
        weapons=[plain_weapon(weapon) for weapon in actor.items_of("weapon")],
    )


def _is_version_2(actor: Actor) -> bool:
    return actor.raw("system.combat") is not None or actor.raw("system.abilities") is not None


def _scores_at(actor: Actor) -> str:
    return "system.abilities" if _is_version_2(actor) else "system.scores"


def _modifier(actor: Actor, key: str) -> Number:
    path = f"{_scores_at(actor)}.{key}"
    table = stats.classic_modifier if actor.settings.get("attributeModType") == "bx" else _modifier_table
    tweaks = actor.bonus(f"{path}.bonus") + actor.bonus(f"{path}.tweak") + actor.bonus(f"{path}.baseMod")
    return actor.derived(f"{path}.mod", stats.modifier(stats.filled_in(actor.number(f"{path}.value")), table) + tweaks)


def _skill(actor: Actor, name: str, item_id: str = "") -> Number:
    for skill in actor.items_of("skill"):
        names = (skill.name.lower(), skill.text("system.slug") or None)
        if name.lower() in names or item_id == (skill.text("_id") or None):
            owned = skill.number_or_guess("system.ownedLevel", -1)
            return owned.apply(lambda level: _UNSKILLED if level < 0 else level)
    return guess(0)


def _class(actor: Actor) -> str:
    edges = " ".join(edge.name for edge in actor.items_of("classEdge"))
    return f"{actor.text('system.details.class')} {edges} {'warrior' if actor.flag('system.warrior') else ''}"


def _class_attack(actor: Actor) -> Number:
    if not _is_version_2(actor):
        return actor.number_or_guess("system.thac0.bba", 0)
    level = actor.number_or_guess("system.details.level", 1)
    names = [edge.text("system.attackProgression") for edge in actor.items_of("classEdge")]
    tables = [_PROGRESSIONS[name] for name in names if name in _PROGRESSIONS] or [_PROGRESSIONS["expert"]]
    base = highest(*map(level.apply, tables)) + actor.bonus("system.combat.abMod")
    return actor.from_items("system.combat.ab", base) + _attack_effects(actor)


def _monster_attack(actor: Actor) -> Number | None:
    base = actor.number("system.combat.ab")
    return base and base + actor.bonus("system.skill") + _attack_effects(actor)


def _attack_effects(actor: Actor) -> Number:
    return actor.bonus("system.combat.allAttack") + actor.bonus("system.combat.meleeAttack")


def _monster_armor_class(actor: Actor) -> Number:
    if actor.equipped("armor"):
        return _worn_armor_class(actor, add_dexterity=False)
    return actor.derived(
        _MELEE_ARMOR_CLASS, actor.number_or_guess("system.combat.acManual.melee", 10) + _armor_tweaks(actor)
    )


def _worn_armor_class(actor: Actor, add_dexterity: bool = True) -> Number:
    """A shield gives its own armour class, or one more than the armour's if that is better."""
    worn = actor.equipped("armor")
    suits = [_protection(armor) + _magic(armor) for armor in worn if armor.text("system.type") != "shield"]
    naked = highest(actor.number("system.combat.ac.base") or Number(10), actor.bonus("system.combat.innateAc.min"))
    base = highest(Number(10), *suits) if suits else naked
    for shield in [armor for armor in worn if armor.text("system.type") == "shield"][-1:]:
        base = highest(_protection(shield), base + 1) + _magic(shield)
    worked_out = base + (_modifier(actor, "dex") if add_dexterity else ZERO) + _armor_tweaks(actor)
    return actor.from_items(_MELEE_ARMOR_CLASS if _is_version_2(actor) else "system.aac.value", worked_out)


def _protection(armor: Document) -> Number:
    return armor.number("system.aac.value") or armor.number_or_guess("system.ac", 10)


def _magic(armor: Document) -> Number:
    return armor.bonus("system.aac.mod") + armor.bonus("system.mod")


def _armor_tweaks(actor: Actor) -> Number:
    if _is_version_2(actor):
        return actor.bonus("system.combat.ac.mod") + actor.bonus("system.combat.ac.melee.mod")
    return actor.bonus("system.aac.mod")


def _skilled_weapon(actor: Actor, weapon: Document, unarmed: Number) -> SheetWeapon:
    listed, ability = plain_weapon(weapon), _modifier(actor, weapon.text("system.score") or "str")
    name = weapon.text("system.skill") or weapon.text("system.skillFallback")
    skill = _skill(actor, name, weapon.text("system.skillId"))
    return replace(
        listed,
        attack_modifier=listed.attack_modifier + ability + skill - unarmed,
        extra_damage=ability + _training(actor) + (skill if weapon.flag("system.skillDamage") else ZERO),
        strength_in_damage=_modifier(actor, "str"),
    )


def _training(actor: Actor) -> Number:
    """What a character adds to any weapon's damage, such as a warrior's killing blow."""
    if _is_version_2(actor):
        return actor.bonus("system.combat.allDamage") + actor.bonus("system.combat.meleeDamage")
    killing_blow = actor.number_or_guess("system.details.level", 1).apply(lambda level: (level + 1) // 2)
    return actor.bonus("system.damageBonus") + (killing_blow if actor.flag("system.warrior") else ZERO)


WWN = System(
    label="Worlds Without Number",
    read_character=_character,
    read_monster=_monster,
    character_types=["character", "pc"],
    monster_types=["monster", "npc"],
    live_paths=[
        *stats.score_paths("system.scores.{}.value", "system.scores.{}.mod"),
        *stats.score_paths("system.abilities.{}.value", "system.abilities.{}.mod"),
        *("system.aac.value", "system.thac0.bba", _MELEE_ARMOR_CLASS),
        *("system.combat.ab", "system.combat.allAttack", "system.combat.meleeAttack"),
        *("system.hp.value", "system.hp.max"),
    ],
    settings=["attributeModType"],
    hit_points="system.hp.value",
    # With armour soak taken off, as 2.x would, an undo would give back more than was lost.
    damage=damage_by_method("applyDamage", 1, {"ignoreSoak": True}),
)

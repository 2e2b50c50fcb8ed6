"""Dungeon Crawl Classics. Agility stands for Dexterity, and Stamina for Constitution."""

import re
from dataclasses import replace

from tussle.readers.guesses.combat import hit_dice_for
from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.number import ZERO, Number, guess, lowest, total
from tussle.readers.systems.reading import Reading, SheetWeapon, System, damage_by_path, hit_points_at
from tussle.readers.systems.stats import SCORES, filled_in, modifier, read_hit_dice, score_paths, stepped

_KEYS = ("str", "agl", "sta")
_TO_HIT = "system.details.attackHitBonus.melee"
_DAMAGE = "system.details.attackDamageBonus.melee"
_ARMOR_CLASS = "system.attributes.ac.value"
_modifier_table = stepped(-4, 2, 4, 6, 9, 13, 16, 18, 20, 22, 24)


def _player(actor: Actor) -> Reading:
    return replace(
        hit_points_at(actor, "system.attributes.hp"),
        scores={name: _score(actor, key) for name, key in zip(SCORES, _KEYS, strict=True)},
        strength_modifier=_modifier(actor, "str"),
        damage_bonus=_melee_bonus(actor, _DAMAGE),
        armor_class=_player_armor_class(actor),
        attack_bonus=_melee_bonus(actor, _TO_HIT),
        missile_attack_bonus=_melee_bonus(actor, _TO_HIT) - _modifier(actor, "str") + _modifier(actor, "agl"),
        hit_dice=_level(actor),
        character_class=f"{actor.text('system.details.sheetClass')} {actor.text('system.class.className')}",
        ancestry=f"{actor.text('system.details.occupation.value')} {actor.text('system.details.sheetClass')}",
        weapons=[_player_weapon(weapon) for weapon in actor.equipped("weapon", by_default=True)],
    )


def _npc(actor: Actor) -> Reading:
    """An NPC's weapons already include all its bonuses. A score of 10 is the default, so it is ignored."""
    scores = {name: _score(actor, key) for name, key in zip(SCORES, _KEYS, strict=True)}
    stated = {name: score for name, score in scores.items() if score and score.value != 10}
    attack = _npc_attack(actor)
    typed = actor.number_or_guess(_ARMOR_CLASS, 10) + actor.bonus("system.attributes.ac.otherMod")
    strength = _modifier(actor, "str") if "strength" in stated else None
    return replace(
        hit_points_at(actor, "system.attributes.hp"),
        scores=dict(stated),
        strength_modifier=strength,
        damage_bonus=strength,
        armor_class=actor.number(_ARMOR_CLASS) if actor.live(_ARMOR_CLASS) is not None else typed,
        attack_bonus=attack,
        hit_dice=_npc_hit_dice(actor),
        special=actor.text("system.attributes.special.value"),
        weapons=[_npc_weapon(weapon, attack or ZERO, strength or ZERO) for weapon in actor.items_of("weapon")],
    )


def _score(actor: Actor, key: str) -> Number | None:
    score = filled_in(actor.number(f"system.abilities.{key}.value"))
    return score and score + actor.bonus(f"system.abilities.{key}.otherMod")


def _modifier(actor: Actor, key: str) -> Number:
    return actor.derived(f"system.abilities.{key}.mod", modifier(_score(actor, key), _modifier_table))


def _level(actor: Actor) -> Number | None:
    level, cap = actor.number("system.details.level.value"), filled_in(actor.number("system.config.maxLevel"))
    return lowest(level, cap) if level and cap else level


def _melee_bonus(actor: Actor, path: str) -> Number:
    """A warrior's deed die counts as its average, which makes the bonus a guess."""
    if not actor.flag("system.config.computeMeleeAndMissileAttackAndDamage", default=True):
        return actor.number_or_guess(f"{path}.value", 0)
    base = actor.number_or_guess("system.details.attackBonus", 0)
    if path == _DAMAGE and "d" not in actor.text("system.details.attackBonus"):
        base = ZERO  # Only a deed die adds to damage.
    return actor.derived(f"{path}.value", base + _modifier(actor, "str") + actor.bonus(f"{path}.adjustment"))


def _player_armor_class(actor: Actor) -> Number | None:
    if not actor.flag("system.config.computeAC"):
        is_typed = actor.raw("system.config.computeAC") is False or actor.live(_ARMOR_CLASS) is not None
        return actor.number_or_guess(_ARMOR_CLASS, 10).as_guess(not is_typed)
    ability = actor.raw("system.config.baseACAbility")
    ability_bonus = ZERO if ability == "" else _modifier(actor, actor.text("system.config.baseACAbility") or "agl")
    armor = total(piece.bonus("system.acBonus") for piece in actor.equipped("armor", by_default=True))
    return actor.from_items(_ARMOR_CLASS, ability_bonus + armor + actor.bonus("system.attributes.ac.otherMod") + 10)


def _npc_attack(actor: Actor) -> Number | None:
    weapons = actor.items_of("weapon")
    melee = [weapon for weapon in weapons if weapon.flag("system.melee", default=True)]
    return _to_hit((melee or weapons)[0]).as_guess(not melee) if weapons else None


def _to_hit(weapon: Document) -> Number:
    return weapon.number("system.config.attackBonusOverride") or weapon.number_or_guess("system.toHit", 0)


def _npc_hit_dice(actor: Actor) -> Number | None:
    """Any die is a Hit Die here. `1d4` is the sheet's default, so it is ignored above 4 hit points."""
    written = actor.text("system.attributes.hitDice.value")
    hit_points = actor.number_or_guess("system.attributes.hp.max", 0)
    if written == "1d4" and hit_points.value > 4:
        return guess(hit_dice_for(hit_points.value))
    return Number(1) if re.fullmatch(r"1?d\d+([+-]\d+)?", written) else read_hit_dice(written) or guess(1)


def _player_weapon(weapon: Document) -> SheetWeapon:
    """`damage` has the wielder's bonuses added in, so only its first die is the weapon's own."""
    first_die = re.search(r"\d*d\d+", weapon.text("system.damage"))
    return replace(
        _weapon(weapon),
        damage=weapon.text("system.damageWeapon") or (first_die and first_die[0]),
        attack_modifier=weapon.bonus("system.attackBonusWeapon"),
        extra_damage=weapon.bonus("system.damageWeaponBonus"),
    )


def _npc_weapon(weapon: Document, attack: Number, strength: Number) -> SheetWeapon:
    return replace(_weapon(weapon), attack_modifier=_to_hit(weapon) - attack, strength_in_damage=strength)


def _weapon(weapon: Document) -> SheetWeapon:
    damage = weapon.text("system.config.damageOverride") or weapon.raw("system.damage")
    kind = None if weapon.flag("system.melee", default=True) else "missile"
    return SheetWeapon(weapon.name, damage, kind, text=weapon.description)


DCC = System(
    label="Dungeon Crawl Classics",
    read_character=_player,
    read_monster=_npc,
    character_types=["Player"],
    monster_types=["NPC"],
    live_paths=[
        *score_paths("system.abilities.{}.value", "system.abilities.{}.mod", keys=_KEYS),
        *(_ARMOR_CLASS, f"{_TO_HIT}.value", f"{_DAMAGE}.value", "system.details.level.value"),
        *("system.attributes.hp.value", "system.attributes.hp.max"),
    ],
    hit_points="system.attributes.hp.value",
    # The system's applyDamage tells everyone the creature's name and the amount.
    damage=damage_by_path("system.attributes.hp.value"),
)

"""Basic Fantasy RPG."""

import re
from dataclasses import replace

from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.number import ZERO, Number, guess
from tussle.readers.systems.reading import Reading, SheetWeapon, System, damage_by_path, hit_points_at
from tussle.readers.systems.stats import classic_modifier, modifier, read_hit_dice, read_scores, score_paths, stepped
from tussle.rules.notation import HALF, plain_signs

_UNARMOURED = 11
_attack_for_hit_dice = stepped(0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32)


def _character(actor: Actor) -> Reading:
    scores = read_scores(actor, "system.abilities.{}.value")
    strength, base = _strength_bonus(scores["strength"]), actor.number_or_guess("system.attackBonus.value", 1)
    return replace(
        hit_points_at(actor, "system.hitPoints"),
        armor_class=_armor_class(actor),
        scores=scores,
        strength_modifier=strength,
        damage_bonus=strength,
        attack_bonus=base + strength,
        missile_attack_bonus=base + modifier(scores["dexterity"], classic_modifier),
        hit_dice=actor.number("system.level.value"),
        character_class=actor.text("system.class.value"),
        ancestry=actor.text("system.race.value"),
        weapons=_carried(actor, strength),
    )


def _monster(actor: Actor) -> Reading:
    by_table = actor.number_or_guess("system.hitDice.number", 1).apply(_attack_for_hit_dice)
    return replace(
        hit_points_at(actor, "system.hitPoints"),
        armor_class=_armor_class(actor),
        attack_bonus=actor.derived("system.attackBonus.value", by_table),
        hit_dice=_hit_dice(actor),
        weapons=[_weapon(weapon) for weapon in actor.items_of("weapon")],
    )


def _armor_class(actor: Actor) -> Number:
    """Slimes and moulds have null or 0 where the book says that they can always be hit."""
    typed = actor.number_or_guess("system.armorClass.value", _UNARMOURED)
    return typed.as_guess(typed.value == 0)


def _strength_bonus(score: Number | None) -> Number:
    """The sheet shows no bonus for a score outside 3 to 18, so the bonus for such a score is a guess."""
    return modifier(score, classic_modifier).as_guess(score is not None and not 3 <= score.value <= 18)


def _hit_dice(actor: Actor) -> Number | None:
    number, die = actor.number("system.hitDice.number"), actor.text("system.hitDice.size")
    if number is None or number.value != 1:
        return number
    return read_hit_dice(f"1{die}") if die else guess(HALF)


def _carried(actor: Actor, strength: Number) -> list[SheetWeapon]:
    """The sheet does not mark the weapon in hand. It adds no Strength to damage, so a typed bonus includes it."""
    carried = [_weapon(weapon) for weapon in actor.items_of("weapon")]
    sure = len(carried) == 1
    return [
        replace(listed, sure=sure, strength_in_damage=strength if _has_bonus(listed) else ZERO) for listed in carried
    ]


def _has_bonus(listed: SheetWeapon) -> bool:
    return isinstance(listed.damage, str) and re.search(r"d\d+\s*[+-]\s*\d", plain_signs(listed.damage)) is not None


def _weapon(weapon: Document) -> SheetWeapon:
    return SheetWeapon(
        name=weapon.name,
        damage=weapon.raw("system.damage.value"),
        by_weapon="by weapon" in weapon.text("system.description"),
        attack_modifier=weapon.bonus("system.bonusAb.value"),
        text=weapon.description,
    )


BASIC_FANTASY = System(
    label="Basic Fantasy RPG",
    read_character=_character,
    read_monster=_monster,
    character_types=["character"],
    monster_types=["monster"],
    live_paths=[
        *score_paths("system.abilities.{}.value"),
        *("system.armorClass.value", "system.attackBonus.value", "system.hitPoints.value", "system.hitPoints.max"),
    ],
    hit_points="system.hitPoints.value",
    damage=damage_by_path("system.hitPoints.value"),
)

"""Filling in what a roster's row or a stat block leaves out, with the same guesses as for a Foundry actor."""

import math
import re
from collections.abc import Sequence
from typing import Any

from tussle.readers.guesses.combat import attack_bonus_for, hit_dice_for
from tussle.readers.guesses.creature import Attack, Creature, Trait
from tussle.readers.guesses.monster import guess_monster
from tussle.readers.guesses.size import guess_character_size
from tussle.readers.rosters.attacks import PrintedAttack
from tussle.readers.rosters.records import Row
from tussle.readers.systems.reading import Reading, SheetWeapon
from tussle.readers.systems.weapons import choose_weapon, find_touch_attack
from tussle.rules.combatant import WIELDED_KINDS, strength_modifier

_DRAINED_SCORE = re.compile(r"(?<=\+) ?[0-9]+(?= (?:str|dex|con|level|point of|pt of))", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[0-9]) ?[x×] ?([0-9]{1,2})$")
_FLAT_DAMAGE = re.compile(r"(?:dmg )?([0-9]{1,2}) ?(?:\+ ?[a-z]{2}|plus|and|points?\b(?! of)|pts?\b|hp|dam|dmg)", re.I)


def put(fields: Row, name: str, value: Any, *, sure: bool) -> None:
    """Set a field that has no value yet, and list it in `assumed` unless it is sure."""
    if value is not None and name not in fields:
        fields[name] = value
        if not sure:
            mark_guess(fields, name)


def mark_guess(fields: Row, name: str) -> None:
    fields["assumed"] = list(dict.fromkeys([*fields.get("assumed", ()), name]))


def modifier_of(fields: Row) -> int:
    return int(fields.get("strength_modifier", strength_modifier(fields.get("strength", 10))))


def put_attacks(fields: Row, attacks: Sequence[PrintedAttack]) -> None:
    """Choose the weapon and the touch attack. A bonus that is printed beside the weapon is the attack bonus."""
    monster = fields.get("kind", "character" if "fighter" in fields else "monster") == "monster"
    listed = [_as_on_a_sheet(each) for each in attacks]
    weapon, sure = choose_weapon(Reading(weapons=listed), monster)
    put(fields, "weapon", weapon, sure=sure)
    put(fields, "touch_attack", find_touch_attack(Reading(weapons=listed), monster), sure=True)
    with_bonus = [(each, sheet) for each, sheet in zip(attacks, listed, strict=True) if each.bonus is not None]
    own = [each for each, sheet in with_bonus if choose_weapon(Reading(weapons=[sheet]), monster)[0] == weapon]
    if with_bonus and "thac0" not in fields:
        put(fields, "attack_bonus", (own[0] if own else with_bonus[0][0]).bonus, sure=bool(own) or len(with_bonus) == 1)


def _as_on_a_sheet(attack: PrintedAttack) -> SheetWeapon:
    damage = _DRAINED_SCORE.sub("", attack.damage)
    if (times := _TIMES.search(damage)) and (int(times[1]) < 10 or int(times[1]) == attack.count):
        damage = damage[: times.start()]  # "1d4 x2" is two blows, but "1d6 × 10" is one.
    flat = _FLAT_DAMAGE.match(damage)
    kind = "missile" if attack.is_missile else None
    return SheetWeapon(attack.name, flat[1] if flat else damage, kind, count=attack.count)


def put_guesses(
    fields: Row,
    attacks: Sequence[PrintedAttack] = (),
    traits: Sequence[Trait] = (),
    description: str = "",
    character_class: str = "",
) -> None:
    name, monster = fields.get("name", ""), fields.get("kind") == "monster"
    if monster and fields.get("hit_points", 0) > 0:
        put(fields, "hit_dice", hit_dice_for(fields["hit_points"]), sure=False)
    if "hit_dice" in fields and "thac0" not in fields:
        bonus = math.floor(attack_bonus_for(fields["hit_dice"], monster)) + (0 if monster else modifier_of(fields))
        put(fields, "attack_bonus", bonus, sure=False)
    if not monster and ("kind" in fields or character_class):
        put(fields, "size", guess_character_size(name, character_class), sure=False)
        return
    # Someone whose kind is not given may be a person of a high level, so only their name can make them large.
    wields_weapon = not monster or fields.get("weapon", {}).get("kind") in WIELDED_KINDS
    listed = [Attack(name=each.name, damage=each.damage, count=each.count) for each in attacks]
    creature = Creature(
        name,
        hit_dice=fields.get("hit_dice", 1),
        attacks=listed,
        traits=traits,
        description=description,
        wields_weapon=wields_weapon,
    )
    for field, value in guess_monster(creature).items():
        if monster or field == "size" or (field == "seizing_attack" and (attacks or traits)):
            put(fields, field, value, sure=False)

"""Making a combatant from an actor. Corrections come first, then the values that were read, then guesses."""

import math
from dataclasses import replace
from typing import Any

from tussle.readers.guesses import nature
from tussle.readers.guesses.combat import attack_bonus_for, hit_dice_for
from tussle.readers.guesses.holds import hints_at_a_hold
from tussle.readers.guesses.monster import guess_monster
from tussle.readers.guesses.size import guess_character_size
from tussle.readers.guesses.words import vocabulary, words
from tussle.readers.systems import tokens
from tussle.readers.systems.actor import Actor
from tussle.readers.systems.creature import as_creature, read_traits
from tussle.readers.systems.number import Number, guess
from tussle.readers.systems.paths import Json, as_object, value_at
from tussle.readers.systems.reading import Reading, System
from tussle.readers.systems.stats import filled_in
from tussle.readers.systems.weapons import choose_weapon, find_touch_attack
from tussle.rules import InvalidInput
from tussle.rules.combatant import WIELDED_KINDS
from tussle.rules.limits import SCORE
from tussle.rules.sheet import Sheet

_CHARACTER_TYPES = vocabulary("adventurer character hero pc player")
_FROM_ITEMS = frozenset({"weapon", "touch_attack", "fighter"})


class _Entry:
    """A combatant being built. The first value for a field is kept, so later guesses use any correction."""

    def __init__(self, corrections: Json, guessed_fields: frozenset[str]) -> None:
        self._guessed_fields = guessed_fields
        self.corrected = frozenset(corrections)
        self.values: dict[str, Any] = dict(corrections)
        self.assumed: list[str] = []

    def put(self, name: str, value: object, sure: bool = True) -> None:
        if name not in self.values:
            self.values[name] = value
            self.assumed += [] if sure and name not in self._guessed_fields else [name]

    def put_whole(self, name: str, number: Number, least: int = -SCORE) -> None:
        whole = max(least, min(SCORE, math.floor(number.value)))
        self.put(name, whole, number.sure and whole == number.value)


def read_combatant(system: System, data: Json) -> dict[str, Any]:
    """Return an entry for `combatants`, without an `id`. Only a malformed correction raises InvalidInput."""
    actor = Actor(data)
    has_monster_sheet, is_known_type = _sheet_type(system, actor)
    reading = (system.read_monster if has_monster_sheet else system.read_character)(actor)
    if has_monster_sheet:
        reading = replace(reading, traits=read_traits(actor, reading))
    entry = _Entry(_corrections(data), reading.guessed_fields | (_FROM_ITEMS if actor.items_missing else frozenset()))
    entry.put("name", tokens.name(actor) or "Unnamed", bool(tokens.name(actor)))
    entry.put("kind", "monster" if has_monster_sheet else "character", is_known_type)
    entry.put("side", *tokens.side(actor, has_monster_sheet))
    entry.put("public_name", tokens.public_name(actor, has_monster_sheet))
    _put_scores(entry, reading)
    _put_combat_numbers(entry, reading, has_monster_sheet)
    entry.put("weapon", *choose_weapon(reading, has_monster_sheet))
    entry.put("touch_attack", find_touch_attack(reading, has_monster_sheet))
    if reading.seizing_attack is not None:
        entry.put("seizing_attack", dict(reading.seizing_attack) or None)
    (_put_monster_nature if has_monster_sheet else _put_character_nature)(entry, actor, reading)
    entry.put("defeated", _is_defeated(reading))
    return {**entry.values, "assumed": entry.assumed}


def _corrections(data: Json) -> Json:
    """Return the corrections as the rules store them: with ascending forms, and Hit Dice as a number."""
    given = {
        name: value for name, value in as_object(value_at(data, "tussle.corrections")).items() if name != "assumed"
    }
    # A null correction means "guess again", so false is how a referee says that there is no seizing attack.
    denied = {"seizing_attack": None} if given.get("seizing_attack") is False else {}
    try:
        return {**Sheet("corrections").merged(given | denied).values, **denied}
    except InvalidInput as error:
        raise error.within("tussle", "corrections") from None


def _sheet_type(system: System, actor: Actor) -> tuple[bool, bool]:
    """Whether the actor has a monster's sheet, and whether its type settles that."""
    kind = actor.type.lower()
    if kind in map(str.lower, system.monster_types):
        return True, True
    if kind in map(str.lower, system.character_types):
        return False, True
    if system.mapping and system.mapping.get("monster_types") and not system.character_types and kind:
        return False, True  # The referee has named the monsters' types, and this is not one.
    is_character = not _CHARACTER_TYPES.isdisjoint(words(kind)) and "non" not in words(kind)
    return not is_character, is_character and bool(system.monster_types)


def _put_scores(entry: _Entry, reading: Reading) -> None:
    """Strength is never guessed: without it the rules roll Quick Strength (B15)."""
    for name, score in reading.scores.items():
        if score is None:
            entry.put(name, None, sure=False)
        else:
            entry.put_whole(name, score, least=0)
    if "dexterity" not in reading.scores:
        entry.put("dexterity", None, sure=False)  # Trips use Dexterity, so the referee is told of the guess.
    follows_the_rules = "strength" in reading.scores and (
        "strength" in entry.corrected or not reading.scores["strength"]
    )
    for name, bonus in (("strength_modifier", reading.strength_modifier), ("damage_bonus", reading.damage_bonus)):
        if bonus and follows_the_rules:
            entry.put(name, None)
        elif bonus:
            entry.put_whole(name, bonus)


def _put_combat_numbers(entry: _Entry, reading: Reading, monster: bool) -> None:
    full = filled_in(reading.max_hit_points)
    hit_dice = reading.hit_dice or guess(hit_dice_for(full.value) if monster and full else 1)
    bounded = max(0, min(SCORE, hit_dice.value))
    entry.put("hit_dice", int(bounded) if bounded % 1 == 0 else bounded, hit_dice.sure and bounded == hit_dice.value)
    entry.put_whole("armor_class", reading.armor_class or guess(10))
    entry.put_whole("attack_bonus", reading.attack_bonus or guess(attack_bonus_for(entry.values["hit_dice"], monster)))


def _put_monster_nature(entry: _Entry, actor: Actor, reading: Reading) -> None:
    wields_weapon = (entry.values["weapon"] or {}).get("kind") in WIELDED_KINDS
    entry.put("fighter", wields_weapon)
    creature = as_creature(actor, reading, entry.values["hit_dice"], wields_weapon)
    guessed = guess_monster(creature)
    entry.put("size", reading.size or guessed["size"], reading.size is not None)
    entry.put("incorporeal", guessed["incorporeal"], sure=False)
    is_made_a_ghost = entry.values["incorporeal"] and not guessed["incorporeal"]
    entry.put("breathes", guessed["breathes"] and not is_made_a_ghost, sure=False)
    may_seize = guessed["seizing_attack"] or actor.items_missing or hints_at_a_hold(creature)
    entry.put("seizing_attack", guessed["seizing_attack"], sure=not may_seize)


def _put_character_nature(entry: _Entry, actor: Actor, reading: Reading) -> None:
    entry.put("fighter", *nature.is_fighter(reading.character_class))
    if nature.is_pugilist(reading.character_class):
        entry.put("can_punch", True, sure=False)
    size = guess_character_size(actor.name, f"{reading.ancestry} {reading.character_class}", tokens.width(actor))
    entry.put("size", reading.size or size, reading.size is not None)
    entry.put("incorporeal", False, sure=False)
    entry.put("breathes", True, sure=False)
    entry.put("seizing_attack", None)


def _is_defeated(reading: Reading) -> bool:
    """0 hit points out of 0 means that they have not been rolled yet."""
    left, full = reading.hit_points, reading.max_hit_points
    return left is not None and (left.value < 0 or (left.value == 0 and full is not None and full.value > 0))

"""Modifiers, which may be anywhere in a line: `+2`, `effect +1`, `rolled 14`, `gently`, `fragile`, `secretly`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import combinations
from typing import Any, NamedTuple

from tussle.readers.lines.words import Word
from tussle.rules import InvalidInput
from tussle.rules.actions import ACTIONS

_MOST = 6
_WITH_A_NUMBER = {
    "effect_modifier": re.compile(r"(?:(?:at|with) )?effect ([+-][0-9]{1,9})"),
    "modifier": re.compile(r"(?:(?:at|with) )?([+-][0-9]{1,9})"),
    "rolled": re.compile(r"(?:rolled|rolling) (?:an? )?([0-9]{1,9})"),
}
_ALONE: dict[str, tuple[str, Any]] = {
    **dict.fromkeys(("gently", "gentle"), ("gentle", True)),
    **dict.fromkeys(("secretly", "blind"), ("visibility", "referee")),
    "fragile": ("fragile", True),
}
_SIGNED_DICE = re.compile(r"(?:(?<!\S)[+-]|(?<=[^\W\d])\+) ?[0-9]*d[0-9%]+\b", re.IGNORECASE)


class Modifier(NamedTuple):
    field: str
    value: Any
    places: range
    typed: str


def modifier_choices(words: Sequence[Word]) -> Iterator[tuple[tuple[Word, ...], tuple[Modifier, ...]]]:
    """Yield each subset of the modifiers with the remaining words, because "blind" may also be part of a name."""
    found = list(_modifiers(words))
    if len(found) > _MOST:
        raise InvalidInput(f"A line can have at most {_MOST} modifiers. Add them up, or put names in quotes.")
    for number in range(len(found) + 1):
        for taken in combinations(found, number):
            gone = {place for modifier in taken for place in modifier.places}
            yield tuple(word for place, word in enumerate(words) if place not in gone), taken


def _modifiers(words: Sequence[Word]) -> Iterator[Modifier]:
    start = 0
    while start < len(words):
        ends = range(min(start + 3, len(words)), start, -1)
        modifier = next(filter(None, (_modifier(words, range(start, end)) for end in ends)), None)
        if modifier:
            yield modifier
        start = modifier.places.stop if modifier else start + 1


def _modifier(words: Sequence[Word], places: range) -> Modifier | None:
    typed = " ".join(words[place].keyword for place in places)
    if typed in _ALONE:
        return Modifier(*_ALONE[typed], places, typed)
    for field, pattern in _WITH_A_NUMBER.items():
        if found := pattern.fullmatch(typed):
            return Modifier(field, int(found[1]), places, typed)
    return None


def refuse_dice_as_modifier(words: Sequence[Word]) -> None:
    if found := _SIGNED_DICE.search(" ".join(word.text for word in words if word.keyword != '"')):
        raise InvalidInput(f'A modifier is a number, such as +2. Roll "{found[0][:60]}" and type the result.')


def add_modifier(modifier: Modifier, action: dict[str, Any], beside: dict[str, Any], rolls_to_hit: bool) -> None:
    """Put the modifier in the action, or in `beside`, which holds the request's other fields."""
    if modifier.field == "visibility":
        beside["visibility"] = modifier.value
    elif modifier.field == "rolled" and rolls_to_hit and "dice" not in beside:
        beside["dice"] = [{"by": action.get("actor"), "for": "attack", "faces": [modifier.value]}]
    elif modifier.field in {field.name for field in fields(ACTIONS[action["type"]])}:
        action[modifier.field] = modifier.value is True or action.get(modifier.field, 0) + modifier.value
    else:
        raise InvalidInput(f'"{modifier.typed}" does not go with that action ({action["type"]}).')

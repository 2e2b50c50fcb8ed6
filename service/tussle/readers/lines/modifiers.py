"""What may stand anywhere in a line: `+2`, `effect +1`, `rolled 14`, `gently`, `fragile`, `secretly`."""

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
_ROLLING_A_D20 = ("grab", "attack", "maneuver", "snare")


class Aside(NamedTuple):
    field: str
    value: Any
    places: range
    typed: str


def with_and_without_asides(words: Sequence[Word]) -> Iterator[tuple[tuple[Word, ...], tuple[Aside, ...]]]:
    """Each choice of asides, with the words that it leaves, since a word such as "blind" may be part of a name."""
    found = list(_asides(words))
    if len(found) > _MOST:
        raise InvalidInput(f"A line has at most {_MOST} modifiers and the like. Add them up, or put names in quotes.")
    for number in range(len(found) + 1):
        for taken in combinations(found, number):
            gone = {place for aside in taken for place in aside.places}
            yield tuple(word for place, word in enumerate(words) if place not in gone), taken


def _asides(words: Sequence[Word]) -> Iterator[Aside]:
    start = 0
    while start < len(words):
        ends = range(min(start + 3, len(words)), start, -1)
        aside = next(filter(None, (_aside(words, range(start, end)) for end in ends)), None)
        if aside:
            yield aside
        start = aside.places.stop if aside else start + 1


def _aside(words: Sequence[Word], places: range) -> Aside | None:
    typed = " ".join(words[place].keyword for place in places)
    if typed in _ALONE:
        return Aside(*_ALONE[typed], places, typed)
    for field, pattern in _WITH_A_NUMBER.items():
        if found := pattern.fullmatch(typed):
            return Aside(field, int(found[1]), places, typed)
    return None


def add_aside(aside: Aside, action: dict[str, Any], beside: dict[str, Any]) -> None:
    if aside.field == "visibility":
        beside["visibility"] = aside.value
    elif aside.field == "rolled" and action["type"] in _ROLLING_A_D20 and "dice" not in beside:
        beside["dice"] = [{"by": action.get("actor"), "for": "attack", "faces": [aside.value]}]
    elif aside.field in {field.name for field in fields(ACTIONS[action["type"]])}:
        action[aside.field] = aside.value is True or action.get(aside.field, 0) + aside.value
    else:
        raise InvalidInput(f'"{aside.typed}" does not go with that action ({action["type"]}).')

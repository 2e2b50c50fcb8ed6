"""The kinds of field that actions, combatants, options and tables have.

The rules check their input with these, and the API generates its marshmallow fields from them.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from tussle.rules import limits
from tussle.rules.errors import InvalidInput, require_choice, require_type, require_whole
from tussle.rules.notation import parse_dice, parse_hit_dice

NAME_PATTERN = "[a-z][a-z0-9_-]{0,39}"


class Field(Protocol):
    def read(self, value: Any) -> Any:
        """Return the value as the rules keep it, or raise `InvalidInput`."""


def read_at(field: Field, value: object, *path: str | int) -> Any:
    """Read a value, and put `path` in front of any error's own."""
    try:
        return field.read(value)
    except InvalidInput as error:
        raise error.within(*path) from None


def require_stored_name(name: object, noun: str) -> None:
    """Check the name under which a campaign stores a table or a snare."""
    if not isinstance(name, str) or not re.fullmatch(NAME_PATTERN, name):
        raise InvalidInput(f"A {noun}'s name is a lower-case letter, then up to 39 letters, digits, _ or -.", "name")


def label_for(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


@dataclass(frozen=True)
class Text:
    """Only the API enforces the length, since it is there to bound what is stored."""

    least: int = 1
    most: int = limits.NAME_LENGTH

    def read(self, value: Any) -> Any:
        require_type(value, str)
        return value


@dataclass(frozen=True)
class CombatantId(Text):
    """The id of somebody who has to be in the encounter."""

    most: int = limits.ID_LENGTH


class TableName(Text):
    """The name of a maneuver table that has to exist."""


class SnareName(Text):
    """The name of a ready-made snare, or of one that the campaign has stored."""


class GroupMember:
    """An action inside a group. It is checked when its turn comes."""

    def read(self, value: Any) -> Any:
        return value


@dataclass(frozen=True)
class Integer:
    least: int = -limits.SCORE
    most: int = limits.SCORE

    def read(self, value: Any) -> int:
        return require_whole(value, self.least, self.most)


class Flag:
    def read(self, value: Any) -> Any:
        require_type(value, bool)
        return value


@dataclass(frozen=True, eq=False)
class Choice:
    """`noun` completes the message '"x" is not …'."""

    choices: Collection[str]
    noun: str

    def read(self, value: Any) -> str:
        return require_choice(value, self.choices, self.noun)


class DiceText:
    def read(self, value: Any) -> Any:
        parse_dice(value)
        return value


class HitDice:
    def read(self, value: Any) -> float:
        return parse_hit_dice(value)


@dataclass(frozen=True)
class ListOf:
    item: Field
    most: int
    least: int = 0

    def read(self, value: Any) -> list[Any]:
        if not isinstance(value, list | tuple) or not self.least <= len(value) <= self.most:
            raise InvalidInput(f"Give a list of {self.least} to {self.most} items.")
        return [read_at(self.item, item, index) for index, item in enumerate(value)]


@dataclass(frozen=True, eq=False)
class Record:
    """An object with named fields. Reading it leaves out those that are `None`."""

    name: str
    fields: Mapping[str, Field]
    required: tuple[str, ...] = ()
    noun: str = "a field here"
    help: Mapping[str, str] | None = None

    def read(self, value: Any) -> dict[str, Any]:
        require_type(value, Mapping)
        for name in value:
            require_choice(name, self.fields, self.noun, name)
        for name in self.required:
            if value.get(name) is None:
                raise InvalidInput("This field is needed.", name)
        return {name: read_at(self.fields[name], given, name) for name, given in value.items() if given is not None}

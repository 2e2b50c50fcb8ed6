"""What has been said about a combatant, and how a new entry merges into it. Defaults are never stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from tussle.rules.combatant import KINDS, SIZES, Combatant, read_combatant, read_touch_attack, read_weapon
from tussle.rules.errors import InvalidInput, require_choice, require_known_fields, require_type, require_whole
from tussle.rules.hit_dice import parse_hit_dice
from tussle.rules.limits import SCORE

ASCENDING_FORM = {"descending_armor_class": "armor_class", "thac0": "attack_bonus"}
_DESCENDING_BASE = 19


class QuickStrength(NamedTuple):
    """A rolled Strength (B15), with what it was rolled for."""

    size: str
    hit_dice: float
    value: int


@dataclass(frozen=True)
class Sheet:
    id: str
    values: Mapping[str, Any] = field(default_factory=dict)
    assumed: frozenset[str] = frozenset()
    quick_strength: QuickStrength | None = None
    stand_in_for: str | None = None

    @cached_property
    def combatant(self) -> Combatant:
        return read_combatant(self.id, self.values, self.quick_strength.value if self.quick_strength else 0)

    @property
    def needs_quick_strength(self) -> bool:
        if "strength" in self.values:
            return False
        rolled, now = self.quick_strength, self.combatant
        return rolled is None or (rolled.size, rolled.hit_dice) != (now.size, now.hit_dice)

    def merged(self, entry: Mapping[str, Any]) -> "Sheet":
        """Merge field by field. `None` clears a field, and a guess never replaces a stated value."""
        guesses = _guesses(entry)
        stated = self.values.keys() - self.assumed
        changes = {name: value for name, value in _read(entry).items() if name not in guesses or name not in stated}
        values = {name: value for name, value in {**self.values, **changes}.items() if value is not None}
        assumed = (self.assumed - changes.keys()) | (guesses - stated)
        return (
            self if (values, assumed) == (self.values, self.assumed) else replace(self, values=values, assumed=assumed)
        )


def _guesses(entry: Mapping[str, Any]) -> set[str]:
    require_type(listed := entry.get("assumed") or (), list, "assumed")
    names = [require_choice(name, FIELDS, "a combatant's field", "assumed") for name in listed]
    return {ASCENDING_FORM.get(name, name) for name in names}


def _read(entry: Mapping[str, Any]) -> dict[str, Any]:
    require_known_fields(entry, _ENTRY_FIELDS)
    values = {name: _read_value(name, value) for name, value in entry.items() if name in FIELDS}
    for descending, ascending in ASCENDING_FORM.items():
        if descending in values:
            values[ascending] = _one_form(descending, values.pop(descending), ascending, values.get(ascending))
    return values


def _read_value(name: str, value: object) -> Any:
    try:
        return None if value is None else FIELDS[name](value)
    except InvalidInput as error:
        raise error.within(name) from None


def _one_form(descending: str, counted_down: int | None, ascending: str, counted_up: int | None) -> int | None:
    if counted_down is None:
        return counted_up
    converted = _DESCENDING_BASE - counted_down
    if counted_up not in (None, converted):
        message = f"{descending} {counted_down} means {ascending} {converted}, not {counted_up}. Send only one of them."
        raise InvalidInput(message, descending)
    return converted


def _typed(kind: type) -> Callable[[object], object]:
    def check(value: object) -> object:
        require_type(value, kind)
        return value

    return check


def _checked_by(read: Callable[[Any], object]) -> Callable[[Any], object]:
    def check(entry: Any) -> object:
        read(entry)
        return {name: value for name, value in entry.items() if value is not None}

    return check


def _score(value: object) -> int:
    return require_whole(value, 0, SCORE)


def _bonus(value: object) -> int:
    return require_whole(value, -SCORE, SCORE)


FIELDS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("name", "public_name", "side"), _typed(str)),
    "kind": lambda value: require_choice(value, KINDS, "a kind of combatant"),
    "size": lambda value: require_choice(value, SIZES, "a size"),
    "hit_dice": parse_hit_dice,
    **dict.fromkeys(("strength", "dexterity", "constitution"), _score),
    **dict.fromkeys(("strength_modifier", "damage_bonus", "armor_class", "attack_bonus", *ASCENDING_FORM), _bonus),
    "weapon": _checked_by(read_weapon),
    "touch_attack": _checked_by(read_touch_attack),
    **dict.fromkeys(("fighter", "counters", "breathes", "can_punch", "incorporeal", "defeated"), _typed(bool)),
}
_ENTRY_FIELDS = frozenset({"id", "assumed", *FIELDS})

"""What has been said about a combatant, and how a new entry merges into it. Defaults are never stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from tussle.rules import limits
from tussle.rules.binding.seizing import SEIZING_ATTACK
from tussle.rules.combatant import KINDS, SIZES, TOUCH_ATTACK, WEAPON, Combatant, read_combatant
from tussle.rules.errors import InvalidInput
from tussle.rules.fields import Choice, Field, Flag, HitDice, Integer, ListOf, Record, SnareName, Text
from tussle.rules.notation import DESCENDING_BASE
from tussle.rules.statuses import LASTING_CONDITIONS

ASCENDING_FORM = {"descending_armor_class": "armor_class", "thac0": "attack_bonus"}
FIELDS: dict[str, Field] = {
    **dict.fromkeys(("name", "public_name", "side"), Text()),
    "kind": Choice(KINDS, "a kind of combatant"),
    "size": Choice(SIZES, "a size"),
    "hit_dice": HitDice(),
    **dict.fromkeys(("strength", "dexterity", "constitution"), Integer(least=0)),
    **dict.fromkeys(("strength_modifier", "damage_bonus", "armor_class", "attack_bonus", *ASCENDING_FORM), Integer()),
    "weapon": WEAPON,
    "touch_attack": TOUCH_ATTACK,
    "seizing_attack": SEIZING_ATTACK,
    "snares": ListOf(SnareName(), limits.SNARES_CARRIED),
    "hit_points": Integer(-limits.HIT_POINTS, limits.HIT_POINTS),
    **dict.fromkeys(("fighter", "counters", "breathes", "can_punch", "incorporeal", "defeated"), Flag()),
    "hidden": Flag(),
    "conditions": ListOf(Choice(LASTING_CONDITIONS, "a lasting condition"), 20),
}
CIRCUMSTANCES = ("hidden", "conditions")  # These fields describe one appearance, and not the creature.
_ASSUMED = ListOf(Choice(FIELDS, "a combatant's field"), 2 * len(FIELDS))
COMBATANT = Record("Combatant", {"id": Text(), **FIELDS, "assumed": _ASSUMED}, required=("id",))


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
    reported: frozenset[str] = field(default=frozenset(), compare=False)  # The guesses that the referee was told of.
    descending: frozenset[str] = field(default=frozenset(), compare=False)  # Of `ASCENDING_FORM`, those given that way.

    @cached_property
    def combatant(self) -> Combatant:
        return read_combatant(self.id, self.values, self.quick_strength.value if self.quick_strength else 0)

    @property
    def needs_quick_strength(self) -> bool:
        if "strength" in self.values:
            return False
        rolled, now = self.quick_strength, self.combatant
        return rolled is None or (rolled.size, rolled.hit_dice) != (now.size, now.hit_dice)

    @property
    def descending_values(self) -> dict[str, int]:
        """The armour class and THAC0 as they were given, where that was in descending form."""
        given = ((name, ASCENDING_FORM[name]) for name in sorted(self.descending))
        return {name: DESCENDING_BASE - self.values[stored] for name, stored in given if stored in self.values}

    def damaged(self, damage: int) -> "Sheet":
        """Lower the hit points, which this sheet has to keep. An undo passes negative damage."""
        left = max(-limits.HIT_POINTS, min(limits.HIT_POINTS, self.values["hit_points"] - damage))
        return replace(self, values={**self.values, "hit_points": left})

    def merged(self, entry: Mapping[str, Any]) -> "Sheet":
        """Merge field by field. `None` clears a field, and a guess never replaces a stated value."""
        read = COMBATANT.read({"id": self.id, **entry})
        guesses = {ASCENDING_FORM.get(name, name) for name in read.get("assumed", ())}
        stated = self.values.keys() - self.assumed
        changes = {name: new for name, new in _changes(entry, read).items() if name not in guesses & stated}
        values = {name: value for name, value in {**self.values, **changes}.items() if value is not None}
        assumed = (self.assumed - changes.keys()) | (guesses - stated)
        descending = frozenset(
            name
            for name, ascending in ASCENDING_FORM.items()
            if name in (read if ascending in changes else self.descending)
        )
        if (values, assumed, descending) == (self.values, self.assumed, self.descending):
            return self
        return replace(self, values=values, assumed=assumed, descending=descending)


def _changes(entry: Mapping[str, Any], read: Mapping[str, Any]) -> dict[str, Any]:
    """The entry's values in ascending form, with `None` for each that it clears."""
    values = {name: read.get(name) for name in entry if name in FIELDS}
    for descending, ascending in ASCENDING_FORM.items():
        if descending in values:
            values[ascending] = _one_form(descending, values.pop(descending), ascending, values.get(ascending))
    return values


def _one_form(descending: str, counted_down: int | None, ascending: str, counted_up: int | None) -> int | None:
    if counted_down is None:
        return counted_up
    converted = DESCENDING_BASE - counted_down
    if counted_up not in (None, converted):
        message = f"{descending} {counted_down} means {ascending} {converted}, not {counted_up}. Send only one of them."
        raise InvalidInput(message, descending)
    return converted

"""A system that Tussle knows nothing about. The reader tries the usual paths, and marks every value as a guess."""

from collections.abc import Iterable

from tussle.readers.systems.actor import Actor
from tussle.readers.systems.number import Number, guess
from tussle.readers.systems.reading import Reading, SheetWeapon, System
from tussle.readers.systems.stats import filled_in, read_hit_dice
from tussle.rules.notation import DESCENDING_BASE

_ARMOR_CLASSES = ("aac", "armorClass", "attributes.ac", "ac")
_HIT_DICE = ("hp.hd", "hd", "hitdice", "hitDice", "details.level", "level")


def _read(actor: Actor) -> Reading:
    hit_dice = _first(read_hit_dice(actor.raw(path)) for path in _paths(_HIT_DICE))
    return Reading(
        armor_class=_armor_class(actor),
        hit_dice=hit_dice and hit_dice.as_guess(),
        weapons=[
            SheetWeapon(item.name, item.text("system.damage") or item.text("system.damage.value") or "1d6")
            for item in actor.items
            if item.type.lower() == "weapon"
        ],
        guessed_fields=frozenset({"weapon", "touch_attack", "fighter"}),
    )


def _armor_class(actor: Actor) -> Number | None:
    """A value below 10 is read as descending."""
    found = _first(actor.number(path) for path in _paths(_ARMOR_CLASSES))
    return found and guess(DESCENDING_BASE - found.value if found.value < 10 else found.value)


def _paths(names: Iterable[str]) -> list[str]:
    return [path for name in names for path in (f"system.{name}.value", f"system.{name}")]


def _first(numbers: Iterable[Number | None]) -> Number | None:
    return next(filter(None, map(filled_in, numbers)), None)


def unknown_system(system_id: str) -> System:
    return System(system_id, _read, _read, known=False)

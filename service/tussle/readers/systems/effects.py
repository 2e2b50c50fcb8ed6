"""Active effects. Foundry applies them in play, so an exported file holds the values from before them."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from tussle.readers.systems.number import Number, References, evaluate
from tussle.readers.systems.paths import Json, as_objects, as_text, value_at

_MOST_CHANGES = 500
# Up to v13 a change's mode is its place in this list; v14 names it.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}


@dataclass(frozen=True)
class Change:
    path: str
    mode: str
    value: object
    priority: float

    def applied_to(self, old: Number, references: References) -> Number:
        amount = evaluate(self.value, references)
        if amount is None or self.mode not in _ARITHMETIC:
            return old.as_guess()
        new = evaluate(_ARITHMETIC[self.mode](old.value, amount.value))
        return new.as_guess(not (old.sure and amount.sure)) if new else old.as_guess()


def changes_to_actor(actor: Json, items: Iterable[Json]) -> list[Change]:
    own = as_objects(actor.get("effects"))
    # Before v11, an item's effect was copied to its owner, and only the copy counted.
    copies = {_name(effect) for effect in own if ".Item." in as_text(effect.get("origin"))}
    granted = [effect for item in items for effect in _granted(item) if _name(effect) not in copies]
    return _in_order([*own, *granted])


def changes_to_item(item: Json) -> list[Change]:
    """A dnd5e enchantment changes the item that carries it, once something has applied it."""
    effects = as_objects(item.get("effects"))
    return _in_order(effect for effect in effects if _is_enchantment(effect) and effect.get("origin"))


def _granted(item: Json) -> list[Json]:
    effects = as_objects(item.get("effects")) if _is_in_use(item) else []
    return [effect for effect in effects if effect.get("transfer") and not _is_enchantment(effect)]


def _is_in_use(item: Json) -> bool:
    return value_at(item, "system.equipped") is not False and not lacks_attunement(item)


def lacks_attunement(item: Json) -> bool:
    return value_at(item, "system.attunement") in ("required", 1) and not value_at(item, "system.attuned")


def _is_enchantment(effect: Json) -> bool:
    return effect.get("type") == "enchantment"


def _name(effect: Json) -> str:
    return as_text(effect.get("name") or effect.get("label"))


def _in_order(effects: Iterable[Json]) -> list[Change]:
    changes = (change for effect in effects if not effect.get("disabled") for change in _changes(effect))
    return sorted(islice(changes, _MOST_CHANGES), key=lambda change: change.priority)


def _changes(effect: Json) -> Iterator[Change]:
    for change in as_objects(effect.get("changes") or value_at(effect, "system.changes")):
        mode = _mode(change)
        priority = evaluate(change.get("priority")) or Number(10 * _MODES.index(mode if mode in _MODES else "add"))
        yield Change(_path(as_text(change.get("key"))), mode, change.get("value"), priority.value)


def _mode(change: Json) -> str:
    number = change.get("mode", 2)
    by_number = _MODES[int(number)] if number in range(len(_MODES)) else "custom"
    return as_text(change.get("type")) or by_number


def _path(key: str) -> str:
    return "system." + key.removeprefix("data.") if key.startswith("data.") else key

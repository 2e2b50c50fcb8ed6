"""A Foundry actor and its items, exported or live, in the shape of any version since v9."""

from collections.abc import Sequence
from functools import cached_property

from tussle.readers.systems.effects import Change, changes_to_actor, changes_to_item
from tussle.readers.systems.markup import plain_text
from tussle.readers.systems.number import NO_REFERENCES, ZERO, Number, References, evaluate, guess
from tussle.readers.systems.paths import Json, as_object, as_objects, as_text, is_blank, value_at

# Far more than any real actor has; they keep the work of reading one small.
_MOST_ITEMS = 2000
_MOST_EQUIPPED = 50
_DESCRIPTIONS = (
    "system.details.biography",
    "system.details.biography.value",
    "system.biography",
    "system.description",
    "system.description.value",
    "system.details.notes.value",
    "system.notes",
)


class Document:
    """Fields by path: the live value where the module sent one, else the stored value under its active effects."""

    def __init__(self, data: Json, changes: Sequence[Change] = (), live: Json | None = None) -> None:
        self.data = data
        self.name = as_text(data.get("name"))
        self.type = as_text(data.get("type"))
        self._changes = changes
        self._live = live or {}

    def live(self, path: str) -> object:
        return self._live.get(path)

    def raw(self, path: str) -> object:
        if self.live(path) is not None:
            return self.live(path)
        overrides = [change.value for change in self._changes_to(path) if change.mode == "override"]
        return overrides[-1] if overrides else value_at(self.data, path)

    def text(self, path: str) -> str:
        return as_text(self.raw(path))

    def flag(self, path: str, default: bool = False) -> bool:
        value = self.raw(path)
        return default if value is None else value in (True, "true")

    def words(self, path: str) -> list[str]:
        """A set of words: a list, or in older data an object of flags."""
        value = self.raw(path)
        entries = value if isinstance(value, list) else [key for key, on in as_object(value).items() if on is True]
        added = [change.value for change in self._changes_to(path) if change.mode == "add" and self.live(path) is None]
        return [as_text(entry) for entry in (*entries, *added)]

    def number(self, path: str, references: References = NO_REFERENCES) -> Number | None:
        live = evaluate(self.live(path), references)
        stored = evaluate(value_at(self.data, path), references)
        return live or (stored and self._affected(path, stored, references))

    def number_or_guess(self, path: str, usual: float) -> Number:
        """Read a value that should be present. If it is missing, guess `usual`."""
        return self.number(path) or self._affected(path, guess(usual), NO_REFERENCES)

    def bonus(self, path: str, references: References = NO_REFERENCES) -> Number:
        """Read a value that may be left blank, which means 0."""
        nothing = ZERO.as_guess(not is_blank(value_at(self.data, path)))
        return self.number(path, references) or self._affected(path, nothing, references)

    def derived(self, path: str, worked_out: Number) -> Number:
        """Read a value that the system calculates in play: live, or else `worked_out`. The stored one is stale."""
        return evaluate(self.live(path)) or worked_out.as_guess(bool(self._changes_to(path)))

    @cached_property
    def description(self) -> str:
        return plain_text(next((text for path in _DESCRIPTIONS if (text := self.text(path))), ""))

    def _changes_to(self, path: str) -> list[Change]:
        return [change for change in self._changes if change.path == path]

    def _affected(self, path: str, number: Number, references: References) -> Number:
        for change in self._changes_to(path):
            number = change.applied_to(number, references)
        return number


class Actor(Document):
    def __init__(self, data: Json) -> None:
        sent = as_object(data.get("tussle"))
        self._items = [_with_system_key(item) for item in as_objects(data.get("items"))[:_MOST_ITEMS]]
        super().__init__(_with_system_key(data), changes_to_actor(data, self._items), as_object(sent.get("live")))
        self.settings = as_object(sent.get("settings"))
        self.placed_token = {key: value for key, value in as_object(sent.get("token")).items() if value is not None}
        prototype = as_object(data.get("prototypeToken") or data.get("token"))
        self.token = Document({**prototype, **self.placed_token})
        # A pack's source file may list its items by id alone, so that armour and weapons are unknown.
        self.items_missing = isinstance(listed := data.get("items"), list) and len(listed) > len(self._items)

    @cached_property
    def items(self) -> list[Document]:
        return [Document(item, changes_to_item(item)) for item in self._items]

    def items_of(self, *types: str) -> list[Document]:
        return [item for item in self.items if item.type in types]

    def equipped(self, *types: str, by_default: bool = False) -> list[Document]:
        return [item for item in self.items_of(*types) if item.flag("system.equipped", by_default)][:_MOST_EQUIPPED]

    def from_items(self, path: str, worked_out: Number) -> Number:
        """A derived value that depends on what the actor wears or has learned."""
        return self.derived(path, worked_out.as_guess(self.items_missing))


def _with_system_key(document: Json) -> Json:
    """Before v10, `system` was called `data`."""
    return document if "system" in document else {**document, "system": document.get("data")}

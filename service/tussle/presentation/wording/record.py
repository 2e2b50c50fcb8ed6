"""The record that holds an action's wording, and what its functions are given."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tussle.presentation.escaping import plain
from tussle.presentation.words import Data, listed, name_of
from tussle.rules import Action
from tussle.rules.combatant import Combatant

FOLDED = 10  # Buttons are sorted by rank, lowest first. From this rank on, they are folded under "More".

_PLACEHOLDER = re.compile(r"\{(actor|target|limb)\}")
_COMBATANT_FIELDS = frozenset({"actor", "target", "owner", "intended", "holder"})


class EventFields:
    """An event's fields, ready to print: a combatant as a marked name, and any other value on one line."""

    __slots__ = ("get", "raw", "tokens")

    def __init__(self, event: Data, tokens: Data) -> None:
        self.raw, self.tokens, self.get = event, tokens, event.get

    def __getitem__(self, name: str) -> str:
        value = self.raw[name]
        return name_of(value, self.tokens) if name in _COMBATANT_FIELDS else plain(str(value))

    def names(self, name: str) -> str:
        return listed([name_of(who, self.tokens) for who in self.raw[name]])

    def fill(self, template: str) -> str:
        """Put the fields into a template. Never pass users' text as the template."""
        return template.format_map(self)


Template = str | Callable[[EventFields], str | None]


def with_names(event: EventFields, text: str, **more: str) -> str:
    """Put names into text that a user may have written, which is therefore never used as a template."""
    return _PLACEHOLDER.sub(lambda found: more.get(found[1]) or event[found[1]], plain(text))


def either(name: str, with_it: str, without: str) -> Template:
    """Choose a template by whether the event has a field."""
    return lambda event: event.fill(with_it if event.get(name) else without)


class Label(NamedTuple):
    """`short` is for a button under a caption that names the target. In `full`, the name replaces "{target}"."""

    short: str
    full: str = ""
    help: str = ""


class Situation(NamedTuple):
    """How things stand between the actor and the target of one row of buttons, after the card's action."""

    token: Data  # The actor's.
    paused: bool
    peaceful: bool  # The card's action gives these two no reason to fight.
    wrestling: bool
    intent_in_force: str | None  # Against this target, as far as the card shows.
    has_pin: bool
    has_opening: bool
    clinging: bool
    foe_helpless: bool
    has_seized: bool
    is_seized: bool
    follow_ups: set[str]  # The maneuvers with which the actor restrains the target.
    just_tried: str | None  # The maneuver that the card reports, if it was this actor's on this target.
    just_succeeded: bool


@dataclass(frozen=True, slots=True)
class Wording:
    """All that people read of one type of action. Its functions are given the action in its JSON form."""

    action: type[Action]
    name: str
    # By default, the name and then the target. A function also gets the maneuver tables' labels.
    label: Label | Callable[[Data, Mapping[str, str]], Label] | None = None

    # A template for each type of event, by its weight on the card.
    lead: Mapping[str, Template] = field(default_factory=dict)
    normal: Mapping[str, Template] = field(default_factory=dict)
    minor: Mapping[str, Template] = field(default_factory=dict)

    # The button that offers it. With no rank, cards have no button for it.
    rank: int | Callable[[Situation, Data], int | None] | None = None
    variants: Callable[[Situation, Data], Iterable[Data]] | None = None  # Makes several buttons of one legal action.
    group: str = "act"
    tone: Literal["", "primary", "grave"] = ""
    confirm: str = ""  # A question to ask first, in which the name replaces "{target}".
    has_odds: bool | Callable[[Data], bool] = False
    label_with_opening: str = ""
    suits: Callable[[Combatant, Data], bool] | None = None  # Leaves out of the offers what this actor will not want.

    # The card that reports it.
    title: str | Callable[[Data], str] = ""  # By default, the name. A function is given the reply.
    uneventful: Callable[[Data], str] | None = None  # Given the reply, the sentence for a card that has no other.
    undone: str = ""  # Ends "The referee takes back the …". By default, the name.
    meters: Literal["none", "bound", "wrestlers"] = "bound"  # Whose Binding is shown.
    unfolds_guesses: bool = False  # About a target who is a monster.
    addition: bool | Callable[[Data], bool] = False  # The card says that the rule is Tussle's own.
    friendly: bool = False  # The card treats only the actor and the target as `peaceful`.
    peaceful: bool = False  # The card offers no grab or maneuver, and no attack but a counter or a clinger's.

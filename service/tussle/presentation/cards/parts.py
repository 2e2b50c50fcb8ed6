"""What a card is made of. Its HTML and its text are both written from these.

Every piece of wording is plain text with its names marked (see `escaping.py`), and is not yet escaped.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tussle.presentation.words import Data

compact_json = json.JSONEncoder(separators=(",", ":")).encode


class Excerpt(NamedTuple):
    """The part of a reply that one card reports, as one audience may see it. `involved` has the tokens it names."""

    reply: Data
    action_type: str
    events: Sequence[Data]
    involved: dict[str, Data]
    table_labels: Mapping[str, str]
    for_referee: bool


class Step(NamedTuple):
    label: str
    value: str
    rule: str = ""


class Breakdown(NamedTuple):
    """A roll, from its dice through each modifier to its total."""

    steps: tuple[Step, ...]
    total: int
    verdict: str


class Sentence(NamedTuple):
    """Its `badge` is the roll that decided it, and its `weight` is `lead`, `minor` or nothing."""

    wording: str
    weight: str = ""
    badge: str = ""
    rolls: tuple[Breakdown, ...] = ()


class Meter(NamedTuple):
    """`binding` is None where the audience may not know the numbers."""

    name: str
    word: str
    binding: int | None
    strength: int

    @property
    def reading(self) -> str:
        return self.word if self.binding is None else f"{self.binding}/{self.strength}"


class NewStatuses(NamedTuple):
    label: str
    names: str
    forbids: str


class Button(NamedTuple):
    """Each pair in `data` becomes a `data-tussle-…` attribute. A `tone` is `grave` or `quiet`."""

    label: str
    data: tuple[tuple[str, str], ...]
    tip: str = ""
    tone: str = ""


class Moves(NamedTuple):
    """What one combatant may do to another."""

    caption: str
    likely: tuple[Button, ...]
    more: tuple[Button, ...]
    odds: Button | None


class Guess(NamedTuple):
    wording: str
    corrections: tuple[Button, ...]


class Guesses(NamedTuple):
    name: str
    guesses: tuple[Guess, ...]
    unfolded: bool


@dataclass(slots=True)
class Card:
    title: str
    verdict: str
    footnote: str
    sentences: Sequence[Sentence]
    meters: Sequence[Meter]
    new_statuses: Sequence[NewStatuses]
    moves: Sequence[Moves]
    rulings: Sequence[Button] = ()
    guesses: Sequence[Guesses] = ()
    controls: Sequence[Button] = ()

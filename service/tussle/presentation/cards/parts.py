"""What a card is made of. Its HTML and its text are both written from these, so they tell the same story.

Every piece of wording is plain text with its names marked (see `inert.py`), and is not yet escaped.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Data = Mapping[str, Any]

compact_json = json.JSONEncoder(separators=(",", ":")).encode


class Scene(NamedTuple):
    """One card's share of a reply, as one audience may see it. The `cast` are those whom its events name."""

    reply: Data
    events: Sequence[Data]
    cast: Mapping[str, Data]
    table_labels: Mapping[str, str]
    for_referee: bool


class Step(NamedTuple):
    label: str
    value: str
    rule: str = ""


class Breakdown(NamedTuple):
    """A roll, from its dice through each modifier to its total."""

    steps: Sequence[Step]
    total: int
    verdict: str


class Line(NamedTuple):
    """A sentence. Its `badge` is the roll that decided it, and its `weight` is `lead`, `minor` or nothing."""

    wording: str
    weight: str = ""
    badge: str = ""
    rolls: Sequence[Breakdown] = ()


class Meter(NamedTuple):
    """`numbers` are Binding and Strength, where the audience may know them."""

    name: str
    word: str
    numbers: tuple[int, int] | None


class Condition(NamedTuple):
    label: str
    names: str
    forbids: str


class Button(NamedTuple):
    """Each of the `hooks` becomes a `data-tussle-…` attribute. A `tone` is `grave` or `quiet`."""

    label: str
    hooks: tuple[tuple[str, str], ...]
    tip: str = ""
    tone: str = ""


class Moves(NamedTuple):
    """What one combatant may do to another."""

    caption: str
    likely: Sequence[Button]
    more: Sequence[Button]
    odds: Button | None


class Guess(NamedTuple):
    wording: str
    corrections: Sequence[Button]


class Guesses(NamedTuple):
    name: str
    guesses: Sequence[Guess]
    unfolded: bool


@dataclass(slots=True)
class Card:
    title: str
    verdict: str
    footnote: str
    lines: Sequence[Line]
    meters: Sequence[Meter]
    conditions: Sequence[Condition]
    moves: Sequence[Moves]
    rulings: Sequence[Button] = ()
    guesses: Sequence[Guesses] = ()
    controls: Sequence[Button] = ()

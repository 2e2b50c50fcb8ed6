"""The types of the main replies. They are plain dictionaries, and later releases may add to them."""

from typing import Any, NotRequired, TypedDict

Data = dict[str, Any]


class Token(TypedDict):
    name: str
    public_name: str
    secret: bool
    statuses: list[str]
    binding: NotRequired[int]
    strength: NotRequired[int]
    meter: str
    can_move: bool
    stuck: str | None
    rounds_to_live: NotRequired[int | None]
    damage: int
    pushed: int
    pushed_by: str | None
    interrupted: bool
    left: bool
    stand_in: bool
    assumed: NotRequired[Data]
    by: dict[str, list[str]]
    notes: dict[str, str]


class Card(TypedDict):
    id: str
    audience: str
    html: str
    text: str
    dice: list[Data]


Event = Data  # `type`, and the fields of that type: see `Client.event_types`.


class _EncounterSummary(TypedDict):
    encounter: str
    revision: int
    cursor: int
    round: int
    paused: bool
    tokens: dict[str, Token]


class Reply(_EncounterSummary):
    """Only the referee is told the `action` and `outcome` of a blind roll. `at` and `undone` are in logs and feeds."""

    id: str
    visibility: str
    action: NotRequired[Data]
    outcome: NotRequired[str]
    rolls: list[Data]
    events: list[Event]
    legal: dict[str, list[Data]]
    cards: list[Card]
    undoes: NotRequired[int]
    undoes_id: NotRequired[str]
    undoes_type: NotRequired[str]
    at: NotRequired[str]
    undone: NotRequired[bool]


class EncounterState(_EncounterSummary):
    clinches: list[list[str]]
    links: list[dict[str, str]]
    wrestlers: dict[str, Data]
    options: Data
    can_undo: NotRequired[bool]
    combatants: NotRequired[list[Data]]


class Changes(TypedDict):
    changes: list[Reply]
    deleted: list[str]
    cursor: int
    more: bool

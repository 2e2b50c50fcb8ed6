"""The record of an action: its rolls, its events, and its impact on each combatant."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tussle.rules.notation import Dice


class Modifier(NamedTuple):
    value: int
    rule: str
    label: str


@dataclass(slots=True)
class Roll:
    """`total` includes the modifiers and any minimum, but no halving. Attack rolls have `against` and `hit`."""

    by: str
    purpose: str
    dice: Dice
    faces: tuple[int, ...]
    supplied: bool
    total: int
    modifiers: tuple[Modifier, ...] = ()
    target: str | None = None
    against: int | None = None
    hit: bool | None = None

    def to_dict(self) -> dict[str, Any]:
        written = {
            "by": self.by,
            "for": self.purpose,
            "dice": str(self.dice),
            "sides": list(self.dice.sides),
            "faces": list(self.faces),
            "supplied": self.supplied,
            "total": self.total,
            "modifiers": [modifier._asdict() for modifier in self.modifiers],
            "target": self.target,
            "against": self.against,
            "hit": self.hit,
        }
        return {name: value for name, value in written.items() if value is not None}


@dataclass(slots=True)
class Event:
    """`rolls` are places in the action's list of rolls. At the end of a round, `clinch` says which one it concerns."""

    type: str
    actor: str | None = None
    target: str | None = None
    rolls: tuple[int, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)
    clinch: int | None = None

    def to_dict(self) -> dict[str, Any]:
        written = {"type": self.type, "actor": self.actor, "target": self.target, **self.details}
        written |= {"rolls": list(self.rolls) or None, "clinch": self.clinch}
        return {name: value for name, value in written.items() if value is not None}


@dataclass(slots=True)
class Impact:
    """What one action did to one combatant, for the game table to apply once."""

    damage: int = 0
    pushed: int = 0
    pushed_by: str | None = None
    interrupted: bool = False

"""What an action leaves to be told: rolls, events, and its impact on each combatant."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tussle.rules.dice import Dice
from tussle.rules.statuses import STATUSES

EVENT_TYPES = {
    "strength.rolled": "`target` rolled Quick Strength.",
    "grab.landed": "`actor` grabbed `target`. With an `item`, `target` is its stand-in and `owner` the creature.",
    "grab.missed": "`actor` failed to grab `target`; `item` and `owner` as above.",
    "grab.countered": "`target` stopped the grab of `actor` with a counter-attack.",
    "attack.hit": "`actor` hit `target` with `weapon` for `damage`, perhaps `halved`. `cause` is `attack`, `counter`, "
    "`free_attack` or `automatic_hit`.",
    "attack.missed": "`actor` missed `target` with `weapon`; `cause` as above.",
    "attack.strayed": "`actor` missed `intended` and struck `target` with `weapon` for `damage`; `cause` as above.",
    "intent.declared": "`actor` now has this `intent`, `distance` and `on_pin` against `target`.",
    "wrestling.hit": "In a paused round, `actor` hit `target` (a snare, if there is none) and may choose an intent.",
    "wrestling.missed": "The wrestling roll of `actor` missed `target` (a snare, if there is none).",
    "wrestling.wasted": "`actor` hit `target`, but their grip ended before he could harm, throw or break.",
    "hold.kept": "`actor` simply held on to `target`.",
    "binding.added": "`actor` gave `target` an `amount` of Binding.",
    "binding.halved": "The Binding of `target` was halved.",
    "binding.faded": "The leftover Binding of `target` vanished.",
    "touch.inflicted": "The touch attack `name` of `actor` reached `target`, for `damage`.",
    "escape.loosened": "`actor` shed an `amount` of Binding, and is still caught.",
    "escape.freed": "`actor` shed an `amount` of Binding and shook off every grip and snare.",
    "harm.dealt": "`actor` did `damage` to the pinned `target`.",
    "throw.landed": "`actor` threw `target` a `distance` in feet, for `damage`. `cause` is `throw`, or `trip` for a "
    "really large foe.",
    "grip.broken": "`actor` broke the grip with `target`.",
    "cling.gained": "`actor` now clings to the really large `target`.",
    "item.won": "The stand-in `target` was pinned, so `actor` has won the `item`.",
    "clinch.lapsed": "The clinch of these `members` fell apart.",
    "round.paused": "The rolls of this `round` are made, and wait for choices. `clinches` lists each one's members.",
    "round.ended": "This `round` is over. `clinches` lists each one's members as the round's end began.",
    "maneuver.missed": "The `maneuver` (a table's name, with its `label`) of `actor` missed `target`.",
    "maneuver.resolved": "The `maneuver` of `actor` on `target` had this `outcome`, which the table words as `text`. "
    "`cause` is `maneuver`, `follow_up` or `weapon`; a pin has its `limb`, and a disarm may have an `item`.",
    "maneuver.damaged": "A table's row did `damage` to `target`.",
    "action.interrupted": "A spell or like action of `target` is lost.",
    "opening.gained": "`actor` has +2 on his next attack roll against `target` in this round.",
    "break_free.succeeded": "`actor` broke free of `target`.",
    "break_free.failed": "`actor` failed to break free of `target`.",
    "suffocation.worsened": "`target` took `damage` for want of air, and has `rounds_left` to live.",
    "suffocation.continues": "The fight is over and `target` is still suffocating, with `rounds_left` to live.",
    "coup_de_grace.given": "`actor` killed the unconscious `target`.",
    "snare.landed": "The snare `name` of `actor` gave `target` an `amount` of Binding. A `preset` is Tussle's own.",
    "snare.missed": "The snare `name` of `actor` missed `target`.",
    "ability.used": "`actor` tried an `ability`, with this `outcome`. If hindered: `hit_modifier`, `save_bonus`.",
    "hold.released": "`actor` let go of `target`.",
    "condition.recovered": "`actor` ended this `condition` of `target`, unless he `lacked` it.",
    "combatant.defeated": "`target` has no hit points left, and let go.",
    "combatant.adjusted": "The referee changed `target`: conditions `added` and `removed`, and perhaps `binding`.",
    "combatant.removed": "The referee took `target` out of the encounter.",
    "fight.ended": "The fight is over. The `kept` captives stay held.",
    "action.undone": "The latest action was taken back.",
    **{f"{status}.started": f"`target` is now `{status}`." for status in STATUSES},
    **{f"{status}.ended": f"`target` is no longer `{status}`." for status in STATUSES},
}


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

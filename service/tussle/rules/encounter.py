"""The state of an encounter. Statuses are not in it: `position.py` derives them, so that none can be orphaned."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from tussle.rules.sheet import Sheet

LIMBS = ("weapon_arm", "other_arm", "leg")
INTENTS = ("bind", "escape", "break", "hold", "harm", "throw")
INTENTS_NEEDING_A_PIN = ("harm", "throw")
ON_PIN = ("trip", "cling")

Grasp = Literal["none", "grab", "hold", "cling"]
HOLDS = ("hold", "cling")


class Restraint(NamedTuple):
    holder: str
    kind: str
    limb: str | None = None


class Entanglement(NamedTuple):
    """A snare that has caught somebody. A trap has no `snarer`."""

    snarer: str | None
    name: str
    armor_class: int


class Seizure(NamedTuple):
    """One limb's hold on a victim (X1). It keeps the numbers that it was made with."""

    seizer: str
    name: str
    each_round: str | None
    sever: int | None
    engulfs: bool
    made_in: int  # The round in which it deals no ongoing damage, or 0 if that was in an earlier fight.


class Declaration(NamedTuple):
    foe: str
    intent: str | None = None
    distance: int = 0
    on_pin: str = "trip"
    modifier: int = 0


class WrestlingRoll(NamedTuple):
    """A roll of B22's first step. It has no `foe` against a snare or a seizure, and no `hit` for holding on."""

    foe: str | None
    hit: bool | None


@dataclass(slots=True)
class Stance:
    """One combatant's part in the fight. Grips, restraints, snares and seizures are kept oldest first."""

    binding: int = 0
    fades_after: int | None = None  # The round at whose end leftover Binding vanishes.
    grips: dict[str, Grasp] = field(default_factory=dict)  # Their grasp on each foe. Both sides have an entry.
    restraints: tuple[Restraint, ...] = ()  # Those that others have on them.
    snares: tuple[Entanglement, ...] = ()  # Those that others have on them.
    conditions: frozenset[str] = frozenset()
    declaration: Declaration | None = None
    openings: frozenset[str] = frozenset()
    counters_spent: int = 0
    passed_out_in: int = 0
    rounds_suffocated: int = 0
    seizures: tuple[Seizure, ...] = ()  # Those that others have on them.
    limbs_lost: int = 0
    carrier: str | None = None

    def copy(self) -> "Stance":
        return Stance(
            self.binding,
            self.fades_after,
            dict(self.grips),
            self.restraints,
            self.snares,
            self.conditions,
            self.declaration,
            self.openings,
            self.counters_spent,
            self.passed_out_in,
            self.rounds_suffocated,
            self.seizures,
            self.limbs_lost,
            self.carrier,
        )


@dataclass(slots=True)
class Encounter:
    """Everything about one fight. `Encounter()` is a new one; `resolve` never changes the one that it is given."""

    sheets: dict[str, Sheet] = field(default_factory=dict)
    stances: dict[str, Stance] = field(default_factory=dict)
    round: int = 1
    paused: dict[str, WrestlingRoll] | None = None
    rulings: dict[str, Any] = field(default_factory=dict)

    def copy(self) -> "Encounter":
        stances = {who: stance.copy() for who, stance in self.stances.items()}
        return Encounter(dict(self.sheets), stances, self.round, self.paused, self.rulings)

    def entered_with_conditions(self) -> tuple[str, ...]:
        return tuple([who for who, sheet in self.sheets.items() if "conditions" in sheet.values])


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """What undoing one action needs: the fight before it, who left or stood in during it, and its damage.

    A set-up's checkpoint also has the sheets and the rulings that it replaced.
    """

    stances: dict[str, Stance]
    round: int
    paused: dict[str, WrestlingRoll] | None
    left: dict[str, Sheet]
    stand_ins: tuple[str, ...]
    damage: dict[str, int]
    order: tuple[str, ...] = ()  # The list of combatants before it, if anybody left.
    edited: dict[str, Sheet | None] = field(default_factory=dict)  # `None` for somebody whom it added.
    rulings: dict[str, Any] | None = None  # `None` if it left them alone.
    entered_with_conditions: tuple[str, ...] = ()  # An undo has to know that they were there, even if at ease.

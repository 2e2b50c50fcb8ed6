"""One action in progress: a private copy of the encounter, the dice, and the record of what happens."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from tussle.rules.binding.presets import SnareKind
from tussle.rules.dice import DiceSource
from tussle.rules.encounter import Encounter
from tussle.rules.maneuvers.table import Table
from tussle.rules.modifiers import D20, AmountRoll, AttackRoll
from tussle.rules.position import Position
from tussle.rules.records import Event, Impact, Roll
from tussle.rules.sheet import Sheet
from tussle.rules.versions import RULES_VERSION


class Play(Position):
    def __init__(
        self,
        encounter: Encounter,
        options: Mapping[str, Any] | None,
        tables: Mapping[str, Table] | None,
        dice: DiceSource,
        snares: Mapping[str, SnareKind] | None = None,
        rules_version: int = RULES_VERSION,
    ) -> None:
        super().__init__(encounter, options, tables, snares, rules_version)
        self.dice = dice
        self.rolls: list[Roll] = []
        self.events: list[Event] = []
        self.impacts: defaultdict[str, Impact] = defaultdict(Impact)
        self.left: dict[str, Sheet] = {}
        self.stand_ins: list[str] = []
        self.outcomes: list[str] = []  # Of a group's members.
        self.wounds: dict[str, int] = {}  # Damage that has not yet come off any hit points.
        self._claimed_rolls = 0

    def attack(self, roll: AttackRoll) -> bool:
        """Roll a d20. Unless it is against a snare or a hold, it spends any opening against that target."""
        faces, supplied = self.dice.faces(roll.by, "attack", D20.sides)
        total = faces[0] + sum(modifier.value for modifier in roll.modifiers)
        hit = roll.hits(faces[0])
        self.rolls.append(
            Roll(roll.by, "attack", D20, faces, supplied, total, roll.modifiers, roll.target, roll.against, hit)
        )
        if roll.aimed:
            self.stances[roll.by].openings -= {roll.target}
        return hit

    def amount(self, by: str, purpose: str, roll: AmountRoll, target: str | None = None) -> int:
        if not roll.dice.sides:
            return roll.total(0)
        faces, supplied = self.dice.faces(by, purpose, roll.dice.sides)
        total = roll.total(sum(faces))
        self.rolls.append(Roll(by, purpose, roll.dice, faces, supplied, total, roll.modifiers, target))
        return total

    def wound(self, who: str, damage: int) -> None:
        self.impacts[who].damage += damage
        self.wounds[who] = self.wounds.get(who, 0) + damage

    def push(self, who: str, by: str, feet: int) -> None:
        impact = self.impacts[who]
        impact.pushed, impact.pushed_by = impact.pushed + feet, impact.pushed_by or by

    def take_rolls(self) -> tuple[int, ...]:
        """The places of the rolls that no event has claimed yet."""
        places, self._claimed_rolls = tuple(range(self._claimed_rolls, len(self.rolls))), len(self.rolls)
        return places

    def tell(
        self,
        kind: str,
        actor: str | None = None,
        target: str | None = None,
        rolls: tuple[int, ...] = (),
        **details: Any,
    ) -> None:
        """Record an event, with the `rolls` given and those made since the last one."""
        self.events.append(Event(kind, actor, target, rolls + self.take_rolls(), details))

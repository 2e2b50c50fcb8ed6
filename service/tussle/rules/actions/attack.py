"""A standard attack, with the actor's own weapon or one that is named (B12, B14)."""

from collections.abc import Mapping
from typing import Annotated, Any

from tussle.rules.actions.base import Action, Bonus, Forms, Who
from tussle.rules.combatant import PUNCH, WEAPON, Weapon, read_weapon
from tussle.rules.errors import Refusal
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.strikes import strike


class Attack(Action):
    type = "attack"
    refusals = {
        "cannot_punch": "{actor} cannot punch while wrestling. Name a weapon, or wrestle at the end of the round."
    }
    barred_by_pin = barred_by_cling = reaches_swallower = True

    actor: Who
    target: Who
    weapon: Annotated[Mapping[str, Any], WEAPON] | None = None
    modifier: Bonus = 0

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]]

    def _weapon(self, position: Position) -> Weapon:
        return read_weapon(self.weapon) if self.weapon is not None else position.usable_weapon(self.actor) or PUNCH

    def refusal(self, position: Position) -> Refusal | None:
        hampered = position.fights_at_close_quarters(self.actor) and not position.combatant(self.actor).can_punch
        return self.refused("cannot_punch") if hampered and self._weapon(position).kind == "punch" else None

    def perform(self, play: Play) -> str:
        return strike(play, self.actor, self.target, self._weapon(play), "attack", self.modifier)

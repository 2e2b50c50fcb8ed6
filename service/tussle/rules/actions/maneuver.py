"""Attempting a maneuver from a table, or following one up (M1, M4, M8)."""

from itertools import groupby
from typing import Annotated

from tussle.rules.actions.base import Action, Bonus, Forms, Name, Switch, Who
from tussle.rules.encounter import LIMBS
from tussle.rules.errors import Refusal
from tussle.rules.fields import Choice, TableName
from tussle.rules.maneuvers.effects import Attempt, apply_table, is_too_big_for
from tussle.rules.maneuvers.table import Table
from tussle.rules.modifiers import effect_roll, maneuver_roll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.strikes import defending_weapon, land_blow, strike


class Maneuver(Action):
    type = "maneuver"
    events = {"maneuver.missed": "The `maneuver` (a table's name, with its `label`) of `actor` missed `target`."}
    refusals = {
        "too_big": "{target} is too big for {actor} to do that to. Grab and bind to trip or cling instead.",
        "nothing_to_disarm": "{target} has no weapon to lose. To go for something else, name the item.",
    }
    needs_bodies = barred_by_pin = barred_by_cling = True

    actor: Who
    target: Who
    maneuver: Annotated[str, TableName()]
    limb: Annotated[str, Choice(LIMBS, "a limb")] = "weapon_arm"
    item: Name | None = None
    fragile: Switch = False
    gentle: Switch = False
    modifier: Bonus = 0
    effect_modifier: Bonus = 0

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        possible = [named for named in position.tables.items() if not is_too_big_for(position, named[1], actor, target)]
        for _, tables in groupby(possible, lambda named: named[1].needs_weapon):
            yield [cls(actor, target, name) for name, _ in tables]

    def _table(self, position: Position) -> Table:
        table = position.table(self.maneuver)
        assert table is not None  # `validate` has checked it.
        return table

    def refusal(self, position: Position) -> Refusal | None:
        table = self._table(position)
        if is_too_big_for(position, table, self.actor, self.target):
            return self.refused("too_big", self.target)
        if table.needs_weapon and not self.item and not position.can_be_disarmed(self.target):
            return self.refused("nothing_to_disarm", self.target)
        return None

    def perform(self, play: Play) -> str:
        actor, target, table = self.actor, self.target, self._table(play)
        follow_up = play.restrains(actor, target)
        if not follow_up and not self._connects(play, table):
            play.tell("maneuver.missed", actor, target, maneuver=table.name, label=table.label)
            return "missed"
        roll = effect_roll(play, actor, target, table.score, self.effect_modifier)
        total = play.amount(actor, "effect", roll, target)
        attempt = Attempt(actor, target, self.limb, self.item, self.fragile, self.gentle)
        return apply_table(play, table, attempt, total, "follow_up" if follow_up else "maneuver")

    def _connects(self, play: Play, table: Table) -> bool:
        mode, weapon = play.options.armed_defender, defending_weapon(play, self.target, self.actor)
        if table.provokes and weapon is not None and mode != "none":
            (strike if mode == "free_attack" else land_blow)(play, self.target, self.actor, weapon, mode)
        if play.is_helpless(self.actor) or play.has(self.target, "dead"):
            return False
        return play.attack(maneuver_roll(play, self.actor, self.target, self.modifier))

"""Picking up somebody who is helpless (X4). This rule is Tussle's own."""

from tussle.rules.actions.base import Action, Forms, Who
from tussle.rules.errors import Refusal
from tussle.rules.play import Play
from tussle.rules.position import Position


class Carry(Action):
    type = "carry"
    events = {"captive.lifted": "`actor` picked `target` up."}
    refusals = {
        "not_helpless": "{target} has to be tied up or out of the fight before being carried.",
        "too_big": "{target} is too big for {actor} to carry.",
        "caught": "{target} is already being carried, or is snared or seized.",
    }
    needs_bodies = barred_by_pin = True

    actor: Who
    target: Who

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]] if position.is_helpless(target) else ()

    def may_target_the_dead(self, position: Position) -> bool:
        return True

    def refusal(self, position: Position) -> Refusal | None:
        target = self.target
        if not position.is_helpless(target):
            return self.refused("not_helpless", target)
        if position.combatant(target).size_rank > position.combatant(self.actor).size_rank:
            return self.refused("too_big", target)
        caught = position.is_caught(target) or position.stances[target].carrier is not None
        return self.refused("caught", target) if caught else None

    def perform(self, play: Play) -> str:
        play.stances[self.target].carrier = self.actor
        play.tell("captive.lifted", self.actor, self.target)
        return "done"

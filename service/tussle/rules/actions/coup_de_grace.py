"""Killing somebody who has been unconscious since an earlier round (M6)."""

from tussle.rules.actions.base import Action, Forms, Who
from tussle.rules.conditions import add_condition
from tussle.rules.errors import Refusal
from tussle.rules.play import Play
from tussle.rules.position import Position


class CoupDeGrace(Action):
    type = "coup_de_grace"
    events = {"coup_de_grace.given": "`actor` killed the unconscious `target`."}
    refusals = {
        "not_unconscious": "A coup de grace needs an unconscious target, and {target} is not.",
        "too_soon": "{target} passed out this round. A coup de grace has to wait for the next.",
    }

    actor: Who
    target: Who

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]] if position.has(target, "unconscious") else ()

    def refusal(self, position: Position) -> Refusal | None:
        if position.rules_version > 1 and position.is_pinned(self.actor):  # Version 1 wrongly let the pinned kill.
            return self.refused("pinned")
        if not position.has(self.target, "unconscious"):
            return self.refused("not_unconscious", self.target)
        too_soon = position.stances[self.target].passed_out_in >= position.encounter.round
        return self.refused("too_soon", self.target) if too_soon else None

    def perform(self, play: Play) -> str:
        play.tell("coup_de_grace.given", self.actor, self.target)
        add_condition(play, self.target, "dead")
        return "done"

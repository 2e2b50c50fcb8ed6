"""Tying up somebody who is pinned or helpless (X3). This rule is Tussle's own."""

from tussle.rules.actions.base import Action, Forms, Who
from tussle.rules.conditions import add_condition
from tussle.rules.errors import Refusal
from tussle.rules.play import Play
from tussle.rules.position import Position


class TieUp(Action):
    type = "tie_up"
    events = {"captive.tied": "`actor` tied `target` up."}
    refusals = {
        "already_tied": "{target} is already tied up.",
        "not_helpless": "{target} has to be pinned or helpless before being tied up.",
        "too_big": "{target} is too big for {actor} to tie up.",
    }
    needs_bodies = barred_by_pin = True

    actor: Who
    target: Who

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]] if _is_subdued(position, target) else ()

    def refusal(self, position: Position) -> Refusal | None:
        if position.has(self.target, "tied"):
            return self.refused("already_tied", self.target)
        if not _is_subdued(position, self.target):
            return self.refused("not_helpless", self.target)
        return self.refused("too_big", self.target) if position.is_really_large(self.target, self.actor) else None

    def perform(self, play: Play) -> str:
        play.tell("captive.tied", self.actor, self.target)
        add_condition(play, self.target, "tied")
        return "done"


def _is_subdued(position: Position, who: str) -> bool:
    return position.is_helpless(who) or position.is_pinned(who)

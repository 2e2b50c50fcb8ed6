"""Breaking free of a pin, a bearhug or a choke (M5)."""

from tussle.rules.actions.base import Action, Bonus, Forms, Who
from tussle.rules.errors import Refusal
from tussle.rules.maneuvers.effects import give_opening
from tussle.rules.modifiers import break_free_roll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import end_restraints

_SUCCEEDS_FROM = 5


class BreakFree(Action):
    type = "break_free"
    events = {
        "break_free.succeeded": "`actor` broke free of `target`.",
        "break_free.failed": "`actor` failed to break free of `target`.",
    }
    refusals = {"not_restrained": "{actor} has no pin, bearhug or choke of that kind to break free from."}

    actor: Who
    target: Who | None = None
    effect_modifier: Bonus = 0

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]] if position.stances[actor].restraints else ()

    def refusal(self, position: Position) -> Refusal | None:
        held = any(self.target in (None, restraint.holder) for restraint in position.stances[self.actor].restraints)
        return None if held else self.refused("not_restrained")

    def perform(self, play: Play) -> str:
        actor = self.actor
        holder = self.target or play.stances[actor].restraints[0].holder
        total = play.amount(actor, "effect", break_free_roll(play, actor, holder, self.effect_modifier), holder)
        natural_six = play.rolls[-1].faces == (6,) and play.options.natural_six_breaks_free
        if total >= _SUCCEEDS_FROM or natural_six:
            end_restraints(play, holder, actor)
            play.tell("break_free.succeeded", actor, holder)
            return "succeeded"
        play.tell("break_free.failed", actor, holder)
        if total == 1:
            give_opening(play, holder, actor)
        return "failed"

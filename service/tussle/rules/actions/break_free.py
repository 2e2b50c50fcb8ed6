"""Breaking free of a pin, a bearhug or a choke (M5), or of ropes (X3)."""

from tussle.rules.actions.base import Action, Bonus, Forms, Who
from tussle.rules.conditions import remove_condition
from tussle.rules.errors import Refusal
from tussle.rules.maneuvers.effects import give_opening
from tussle.rules.modifiers import break_free_roll, untying_roll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import end_restraints

_SUCCEEDS_FROM = 5
_SLIPS_ROPES_FROM = 6


class BreakFree(Action):
    type = "break_free"
    events = {
        "break_free.succeeded": "`actor` broke free of `target` (ropes, if there is none), perhaps by a `natural` 6.",
        "break_free.failed": "`actor` failed to break free of `target` (ropes, if there is none).",
    }
    refusals = {"not_restrained": "{actor} has no pin, bearhug or choke of that kind to break free from."}

    actor: Who
    target: Who | None = None
    effect_modifier: Bonus = 0

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]] if position.stances[actor].restraints else ()

    @classmethod
    def forms_alone(cls, position: Position, actor: str) -> Forms:
        return [[cls(actor)]] if _is_only_tied(position, actor) else ()

    def allowed_while_tied(self) -> bool:
        return True

    def refusal(self, position: Position) -> Refusal | None:
        held = any(self.target in (None, restraint.holder) for restraint in position.stances[self.actor].restraints)
        return None if held or _is_only_tied(position, self.actor) else self.refused("not_restrained")

    def perform(self, play: Play) -> str:
        actor = self.actor
        if _is_only_tied(play, actor):
            return self._slip_ropes(play)
        holder = self.target or play.stances[actor].restraints[0].holder
        total = play.amount(actor, "effect", break_free_roll(play, actor, holder, self.effect_modifier), holder)
        natural_six = play.rolls[-1].faces == (6,) and play.options.natural_six_breaks_free
        if total >= _SUCCEEDS_FROM or natural_six:
            end_restraints(play, holder, actor)
            play.tell("break_free.succeeded", actor, holder, natural=total < _SUCCEEDS_FROM or None)
            return "succeeded"
        play.tell("break_free.failed", actor, holder)
        if total == 1:
            give_opening(play, holder, actor)
        return "failed"

    def _slip_ropes(self, play: Play) -> str:
        total = play.amount(self.actor, "effect", untying_roll(self.effect_modifier))
        outcome = "succeeded" if total >= _SLIPS_ROPES_FROM else "failed"
        if outcome == "succeeded":
            remove_condition(play, self.actor, "tied")
        play.tell(f"break_free.{outcome}", self.actor)
        return outcome


def _is_only_tied(position: Position, who: str) -> bool:
    return position.has(who, "tied") and not position.stances[who].restraints

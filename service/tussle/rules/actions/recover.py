"""Ending a lasting condition, the actor's own or somebody else's (C6)."""

from typing import Annotated

from tussle.rules.actions.base import Action, Forms, Who
from tussle.rules.conditions import remove_condition
from tussle.rules.errors import Refusal
from tussle.rules.fields import Choice
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.statuses import LASTING_CONDITIONS

RECOVERABLE = tuple(condition for condition in LASTING_CONDITIONS if condition != "dead")


class Recover(Action):
    type = "recover"
    events = {"condition.recovered": "`actor` ended this `condition` of `target`, unless they `lacked` it."}

    actor: Who
    condition: Annotated[str, Choice(RECOVERABLE, "a condition to recover from")]
    target: Who | None = None

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        conditions = position.stances[target].conditions
        return [[cls(actor, condition, target)] for condition in RECOVERABLE if condition in conditions]

    @classmethod
    def forms_alone(cls, position: Position, actor: str) -> Forms:
        return cls.forms_against(position, actor, actor)

    def may_target_self(self) -> bool:
        return True

    def allowed_while_tied(self) -> bool:
        return self.condition == "prone" and self.target in (None, self.actor)

    def refusal(self, position: Position) -> Refusal | None:
        actor = self.actor
        if self.target in (None, actor) and self.condition == "suffocating" and position.has(actor, "suffocating"):
            return Refusal("invalid_target", actor, actor, "{actor} is suffocating, and needs somebody else's aid.")
        return None

    def perform(self, play: Play) -> str:
        who = self.target or self.actor
        lacked = not play.has(who, self.condition)
        remove_condition(play, who, self.condition)
        play.tell("condition.recovered", self.actor, who, condition=self.condition, lacked=lacked)
        return "done"

"""Spells, devices and powers while wrestling (B17)."""

from typing import Annotated

from tussle.rules.actions.base import Action, Forms, Who
from tussle.rules.fields import Choice
from tussle.rules.modifiers import AmountRoll
from tussle.rules.notation import parse_dice
from tussle.rules.play import Play
from tussle.rules.position import Position

ABILITIES = ("spell", "device", "psionic", "at_will", "other")

_PERCENTILE = AmountRoll(parse_dice("1d100"))
_PSIONICS_FAIL_UP_TO = 50
_SAVE_BONUS = 4
_WHILE_WRESTLING = {"spell": "blocked", "device": "blocked", "at_will": "hindered"}


class UseAbility(Action):
    type = "use_ability"
    events = {
        "ability.used": "`actor` tried an `ability`, with this `outcome`. If hindered: `hit_modifier`, `save_bonus`."
    }

    actor: Who
    ability: Annotated[str, Choice(ABILITIES, "a kind of ability")]

    @classmethod
    def forms_alone(cls, position: Position, actor: str) -> Forms:
        return [[cls(actor, ability) for ability in ABILITIES if ability != "other"]]

    def allowed_while_tied(self) -> bool:
        return True

    def perform(self, play: Play) -> str:
        outcome = self._outcome(play)
        hindrance = {"hit_modifier": play.options.at_will_penalty, "save_bonus": _SAVE_BONUS}
        details = hindrance if outcome == "hindered" else {}
        play.tell("ability.used", self.actor, None, (), ability=self.ability, outcome=outcome, **details)
        return outcome

    def _outcome(self, play: Play) -> str:
        if not {"grappling", "held", "tied"} & play.causes()[self.actor].keys():
            return "allowed"
        if self.ability == "psionic":
            return "failed" if play.amount(self.actor, "psionic", _PERCENTILE) <= _PSIONICS_FAIL_UP_TO else "allowed"
        return _WHILE_WRESTLING.get(self.ability, "allowed")

"""Choosing what a wrestler's next hit will do, and against whom (B4, B16)."""

from typing import Annotated

from tussle.rules.actions.base import Action, Bonus, Forms, Who
from tussle.rules.encounter import INTENTS, INTENTS_NEEDING_A_PIN, ON_PIN
from tussle.rules.errors import Refusal
from tussle.rules.fields import Choice, Integer
from tussle.rules.play import Play
from tussle.rules.position import Position

MAX_THROW = 10


class Declare(Action):
    type = "declare"
    events = {"intent.declared": "`actor` now has this `intent`, `distance` and `on_pin` against `target`."}
    refusals = {
        "not_wrestling": "{actor} has no grip with that foe. Grab first.",
        "no_pin": "{actor} needs a pin on {target} to harm or throw.",
        "already_clinging": "{actor} is already clinging to {target}, and cannot change to a trip.",
    }

    actor: Who
    target: Who | None = None
    intent: Annotated[str, Choice(INTENTS, "an intent")] | None = None
    distance: Annotated[int, Integer(0, MAX_THROW)] | None = None
    on_pin: Annotated[str, Choice(ON_PIN, "a choice against a really large foe")] | None = None
    modifier: Bonus | None = None

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        if target not in position.stances[actor].grips:
            return
        yield [cls(actor, target, intent) for intent in INTENTS if intent not in INTENTS_NEEDING_A_PIN]
        yield [cls(actor, target, "harm"), *(cls(actor, target, "throw", feet) for feet in (0, MAX_THROW))]
        if position.is_really_large(target, actor):
            yield from ([cls(actor, target, on_pin=choice)] for choice in ON_PIN)

    def _foe(self, position: Position) -> str:
        return self.target or position.foe_of(self.actor) or ""

    def allowed_in_pause(self, position: Position) -> bool:
        rolled = (position.encounter.paused or {}).get(self.actor)
        return rolled is not None and rolled.foe == self._foe(position)

    def refusal(self, position: Position) -> Refusal | None:
        foe = self._foe(position)
        if foe not in position.stances[self.actor].grips:
            return self.refused("not_wrestling")
        if self.intent in INTENTS_NEEDING_A_PIN and not position.has_pin(self.actor, foe):
            return self.refused("no_pin", foe)
        if self.on_pin == "trip" and position.clings(self.actor, foe):
            return self.refused("already_clinging", foe)
        return None

    def perform(self, play: Play) -> str:
        actor, foe = self.actor, self._foe(play)
        changes = {name: value for name, value in self._given().items() if name not in ("actor", "target")}
        declared = play.stances[actor].declaration = play.declaration(actor, foe)._replace(**changes)
        intent, on_pin = play.intent(actor, foe), declared.on_pin if play.is_really_large(foe, actor) else None
        play.tell("intent.declared", actor, foe, intent=intent, distance=declared.distance, on_pin=on_pin)
        return "done"

"""Letting go of one combatant, or of everyone (B21)."""

from tussle.rules.actions.base import Action, Forms, Who
from tussle.rules.errors import Refusal
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import drop_grasp, end_restraints, end_snares, slacken


class Release(Action):
    type = "release"
    events = {"hold.released": "`actor` let go of `target`."}
    refusals = {"nothing_to_release": "{actor} has no grasp, restraint or snare of that kind to let go of."}

    actor: Who
    target: Who | None = None

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]] if position.has_caught(actor, target) else ()

    def _released(self, position: Position) -> list[str]:
        targets = sorted(position.stances) if self.target is None else [self.target]
        return [who for who in targets if position.has_caught(self.actor, who)]

    def refusal(self, position: Position) -> Refusal | None:
        return None if self._released(position) else self.refused("nothing_to_release")

    def perform(self, play: Play) -> str:
        freed: set[str] = set()
        for who in self._released(play):
            end_restraints(play, self.actor, who)
            freed |= drop_grasp(play, self.actor, who) | end_snares(play, who, self.actor)
            play.tell("hold.released", self.actor, who)
        slacken(play, freed)
        return "done"

"""Letting go of one combatant, or of everyone (B21, X1, X4)."""

from tussle.rules.actions.base import Action, Forms, Who
from tussle.rules.errors import Refusal
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import drop_grasp, end_restraints, end_seizures, end_snares, slacken


class Release(Action):
    type = "release"
    events = {"hold.released": "`actor` let go of `target`. The `cause` is `carry` if they were carrying them."}
    refusals = {"nothing_to_release": "{actor} has nobody to let go of there."}
    reaches_the_swallowed = True

    actor: Who
    target: Who | None = None

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]] if position.has_caught(actor, target) else ()

    def allowed_while_tied(self) -> bool:
        return True

    def may_target_the_dead(self, position: Position) -> bool:
        return self.target is not None and position.stances[self.target].carrier == self.actor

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
            freed |= end_seizures(play, who, self.actor)
            if carried := play.stances[who].carrier == self.actor:
                play.stances[who].carrier = None
            play.tell("hold.released", self.actor, who, cause="carry" if carried else None)
        slacken(play, freed)
        return "done"

"""Ending a fight. Only those with a lasting condition stay, and captives with their captors (C8, X9)."""

from collections.abc import Sequence
from typing import Annotated

from tussle.rules import limits
from tussle.rules.actions.base import Action
from tussle.rules.conditions import rounds_to_live, the_suffocating
from tussle.rules.encounter import Stance
from tussle.rules.errors import InvalidInput
from tussle.rules.fields import CombatantId, ListOf
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.roster import leave

_Ids = Annotated[Sequence[str], ListOf(CombatantId(), limits.COMBATANTS)]


class EndFight(Action):
    """`keep` names captives, who stay held. Those in `stay` remain in the encounter, and those in `leave` do not."""

    type = "end_fight"
    events = {
        "fight.ended": "The fight is over. The `kept` captives stay held.",
        "suffocation.continues": "The fight is over and `target` is still suffocating, with `rounds_left` to live.",
    }
    referee_only = True

    keep: _Ids = ()
    stay: _Ids = ()
    leave: _Ids = ()

    def validate(self, position: Position) -> None:
        super().validate(position)
        remaining = {*self.keep, *self.stay}
        for index, who in enumerate(self.leave):
            if who in remaining:
                raise InvalidInput(f'"{who}" cannot both leave and stay.', "leave", index)

    def perform(self, play: Play) -> str:
        for who in dict.fromkeys(self.leave):
            play.tell("combatant.removed", target=who)
            leave(play, who)
        captives = set(self.keep)
        play.stances.update({who: _what_lasts(play, who, captives) for who in play.stances})
        play.encounter.round = 1
        causes = play.causes()
        captors = {captor for who in captives for captor in causes[who].get("held", ())}
        remaining = {*self.stay, *captors, *(stance.carrier for stance in play.stances.values())}
        for who in [who for who in play.stances if not causes[who] and who not in remaining]:
            del play.stances[who]
            play.left[who] = play.encounter.sheets.pop(who)
        play.tell("fight.ended", kept=sorted(who for who in captives if "held" in causes[who]))
        for who in the_suffocating(play):
            play.tell("suffocation.continues", target=who, rounds_left=rounds_to_live(play, who))
        return "done"


def _what_lasts(play: Play, who: str, captives: set[str]) -> Stance:
    before = play.stances[who]
    after = Stance(conditions=before.conditions, rounds_suffocated=before.rounds_suffocated, carrier=before.carrier)
    for foe, grasp in before.grips.items():
        if foe in captives and play.holds(who, foe):
            after.grips[foe] = grasp
        elif who in captives and play.holds(foe, who):
            after.grips[foe] = "none"
    if who in captives:
        after.restraints, after.snares = before.restraints, before.snares
        after.seizures = tuple(seizure._replace(made_in=0) for seizure in before.seizures)
        after.binding = before.binding if play.is_caught(who) or any(play.holders(who)) else 0
    return after

"""Ending a fight. Only those with a lasting condition stay, and any captives with their captors (C8)."""

from collections.abc import Sequence
from typing import Annotated

from tussle.rules import limits
from tussle.rules.actions.base import Action
from tussle.rules.conditions import rounds_to_live, the_suffocating
from tussle.rules.encounter import Stance
from tussle.rules.fields import CombatantId, ListOf
from tussle.rules.play import Play


class EndFight(Action):
    """`keep` names captives, who stay in the holds, restraints and snares that have them."""

    type = "end_fight"
    events = {
        "fight.ended": "The fight is over. The `kept` captives stay held.",
        "suffocation.continues": "The fight is over and `target` is still suffocating, with `rounds_left` to live.",
    }
    referee_only = True

    keep: Annotated[Sequence[str], ListOf(CombatantId(), limits.COMBATANTS)] = ()

    def perform(self, play: Play) -> str:
        captives = set(self.keep)
        play.stances.update({who: _what_lasts(play, who, captives) for who in play.stances})
        play.encounter.round = 1
        causes = play.causes()
        captors = {captor for who in captives for captor in causes[who].get("held", ())}
        for who in [who for who in play.stances if not causes[who] and who not in captors]:
            del play.stances[who]
            play.left[who] = play.encounter.sheets.pop(who)
        play.tell("fight.ended", kept=sorted(who for who in captives if "held" in causes[who]))
        for who in the_suffocating(play):
            play.tell("suffocation.continues", target=who, rounds_left=rounds_to_live(play, who))
        return "done"


def _what_lasts(play: Play, who: str, captives: set[str]) -> Stance:
    before = play.stances[who]
    after = Stance(conditions=before.conditions, rounds_suffocated=before.rounds_suffocated)
    for foe, grasp in before.grips.items():
        if foe in captives and play.holds(who, foe):
            after.grips[foe] = grasp
        elif who in captives and play.holds(foe, who):
            after.grips[foe] = "none"
    if who in captives:
        after.restraints, after.snares = before.restraints, before.snares
        after.binding = before.binding if before.snares or any(play.holders(who)) else 0
    return after

"""Ending whatever causes one status, as when a referee takes an icon off by hand."""

from typing import Annotated

from tussle.rules.actions.base import Action, Who
from tussle.rules.conditions import remove_condition
from tussle.rules.fields import Choice
from tussle.rules.play import Play
from tussle.rules.statuses import RESTRAINTS, STATUSES
from tussle.rules.ties import drop_grasp, end_grips, end_seizures, end_snares, let_go, set_binding, slacken


class Clear(Action):
    type = "clear"
    referee_only = True

    target: Who
    status: Annotated[str, Choice(STATUSES, "a status")]

    def perform(self, play: Play) -> str:
        play.tell("combatant.adjusted", target=self.target, added=[], removed=[self.status])
        slacken(play, end_cause(play, self.target, self.status))
        return "done"


def end_cause(play: Play, who: str, status: str) -> set[str]:
    """Returns whoever was freed by it."""
    stance = play.stances[who]
    match status:
        case "grappling":
            return let_go(play, who)
        case "held":
            stance.restraints = ()
            return end_grips(play, who, play.holders(who)) | end_snares(play, who) | end_seizures(play, who)
        case "snared":
            return end_snares(play, who)
        case "seized" | "swallowed" if status == "seized" or play.swallower(who):
            return end_seizures(play, who)
        case "carried":
            stance.carrier = None
        case "clinging":
            clung_to = [foe for foe in stance.grips if play.clings(who, foe)]
            return {each for foe in clung_to for each in drop_grasp(play, who, foe)}
        case "pinned" if play.is_pinned(who):
            set_binding(play, who, play.combatant(who).strength)
        case _ if status in RESTRAINTS:
            stance.restraints = tuple(each for each in stance.restraints if each.kind != status)
        case _:
            remove_condition(play, who, status)
    return set()

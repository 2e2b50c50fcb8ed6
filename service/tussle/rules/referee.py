"""The referee's own actions: correcting a combatant, and ending a fight (C6, C8)."""

from tussle.rules.actions import Adjust, Clear, EndFight, Remove, Setup
from tussle.rules.conditions import add_condition, remove_condition, rounds_to_live, the_suffocating
from tussle.rules.encounter import Stance
from tussle.rules.play import Play
from tussle.rules.roster import leave
from tussle.rules.statuses import RESTRAINTS
from tussle.rules.ties import drop_grasp, end_grips, end_snares, let_go, set_binding, slacken


def setup(play: Play, action: Setup) -> str:
    return "done"


def adjust(play: Play, action: Adjust) -> str:
    who = action.target
    play.tell("combatant.adjusted", None, who, added=[*action.add], removed=[*action.remove], binding=action.binding)
    for condition in action.remove:
        remove_condition(play, who, condition)
    for condition in action.add:
        add_condition(play, who, condition)
    if action.binding is not None:
        set_binding(play, who, action.binding)
    return "done"


def clear(play: Play, action: Clear) -> str:
    play.tell("combatant.adjusted", target=action.target, added=[], removed=[action.status])
    slacken(play, _end_cause(play, action.target, action.status))
    return "done"


def _end_cause(play: Play, who: str, status: str) -> set[str]:
    stance = play.stances[who]
    match status:
        case "grappling":
            return let_go(play, who)
        case "held":
            stance.restraints = ()
            return end_grips(play, who, play.holders(who)) | end_snares(play, who)
        case "snared":
            return end_snares(play, who)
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


def remove(play: Play, action: Remove) -> str:
    play.tell("combatant.removed", target=action.target)
    slacken(play, leave(play, action.target))
    return "done"


def end_fight(play: Play, action: EndFight) -> str:
    captives = set(action.keep)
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

"""Attempting a maneuver, and breaking free of one (M1, M4, M5, M8)."""

from tussle.rules.actions import BreakFree, Maneuver
from tussle.rules.maneuvers.effects import apply_table, give_opening
from tussle.rules.maneuvers.table import Table
from tussle.rules.modifiers import break_free_roll, effect_roll, maneuver_roll
from tussle.rules.play import Play
from tussle.rules.strikes import defending_weapon, land_blow, strike
from tussle.rules.ties import end_restraints

_BREAKS_FREE_FROM = 5


def maneuver(play: Play, action: Maneuver) -> str:
    actor, target, table = action.actor, action.target, play.table(action.maneuver)
    assert table is not None  # Invalid otherwise.
    follow_up = play.restrains(actor, target)
    if not follow_up and not _connects(play, table, action):
        play.tell("maneuver.missed", actor, target, maneuver=table.name, label=table.label)
        return "missed"
    total = play.amount(actor, "effect", effect_roll(play, actor, target, table.score, action.effect_modifier), target)
    return apply_table(play, table, action, total, "follow_up" if follow_up else "maneuver")


def _connects(play: Play, table: Table, action: Maneuver) -> bool:
    if table.provokes:
        _meet_with_a_blow(play, action.target, action.actor)
    if play.is_out(action.actor) or play.has(action.target, "dead"):
        return False
    return play.attack(maneuver_roll(play, action.actor, action.target, action.modifier))


def _meet_with_a_blow(play: Play, defender: str, assailant: str) -> None:
    mode, weapon = play.options.armed_defender, defending_weapon(play, defender, assailant)
    if weapon is not None and mode == "free_attack":
        strike(play, defender, assailant, weapon, mode)
    elif weapon is not None and mode == "automatic_hit":
        land_blow(play, defender, assailant, weapon, mode)


def break_free(play: Play, action: BreakFree) -> str:
    actor = action.actor
    holder = action.target or play.stances[actor].restraints[0].holder
    total = play.amount(actor, "effect", break_free_roll(play, actor, holder, action.effect_modifier), holder)
    natural_six = play.rolls[-1].faces == (6,) and play.options.natural_six_breaks_free
    if total >= _BREAKS_FREE_FROM or natural_six:
        end_restraints(play, holder, actor)
        play.tell("break_free.succeeded", actor, holder)
        return "succeeded"
    play.tell("break_free.failed", actor, holder)
    if total == 1:
        give_opening(play, holder, actor)
    return "failed"

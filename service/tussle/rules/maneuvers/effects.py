"""Looking a total up in a table, and doing what the row says."""

from typing import NamedTuple

from tussle.rules.conditions import add_condition
from tussle.rules.encounter import Restraint
from tussle.rules.maneuvers.built_in import SIZE_LIMITED_TABLES
from tussle.rules.maneuvers.table import Effect, Row, Table
from tussle.rules.modifiers import AmountRoll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import end_restraints, pull_apart, slacken

_CHOKE_WITHOUT_KNOCKOUT = 4
_HIT_DICE_TO_RESIST_KNOCKOUT = 2


class Attempt(NamedTuple):
    """Who uses a table on whom, and with which choices."""

    actor: str
    target: str
    limb: str = "weapon_arm"
    item: str | None = None
    fragile: bool = False
    gentle: bool = False


def _row_for(position: Position, table: Table, attempt: Attempt, total: int) -> Row:
    if attempt.gentle and table.gentle_cap:
        total = min(total, table.gentle_cap)
    if table.breathless_cap and not position.combatant(attempt.target).breathes:
        total = min(total, table.breathless_cap)
    if table.name == "choke" and _resists_knockout(position, attempt.target):
        total = min(total, _CHOKE_WITHOUT_KNOCKOUT)
    return table.row(total)


def _resists_knockout(position: Position, who: str) -> bool:
    """X10's `knockout_needs_pin`."""
    if not position.options.knockout_needs_pin or position.is_pinned(who) or position.is_helpless(who):
        return False
    return position.combatant(who).hit_dice >= _HIT_DICE_TO_RESIST_KNOCKOUT


def is_too_big_for(position: Position, table: Table, actor: str, target: str) -> bool:
    """X10's `size_limits`."""
    limited = position.options.size_limits and table.name in SIZE_LIMITED_TABLES
    return limited and position.is_really_large(target, actor)


def apply_weapon_table(play: Play, actor: str, target: str, name: str, total: int) -> None:
    """M9. A table that has since been deleted does nothing."""
    table = play.table(name)
    if table is None or play.combatant(actor).incorporeal or play.combatant(target).incorporeal:
        return
    if play.swallower(actor) or is_too_big_for(play, table, actor, target):
        return
    if not table.needs_weapon or play.can_be_disarmed(target):
        apply_table(play, table, Attempt(actor, target), total, "weapon")


def apply_table(play: Play, table: Table, attempt: Attempt, total: int, cause: str) -> str:
    row = _row_for(play, table, attempt, total)
    effects = [effect for effect in row.effects if _is_due(play, table, attempt, effect.when)]
    kinds = {effect.status or effect.do for effect in effects}
    outcome = "broken" if attempt.fragile and "shatter" in kinds else row.outcome
    details = {"maneuver": table.name, "label": table.label, "outcome": outcome, "text": row.text, "cause": cause}
    limb, item = attempt.limb if "limb_pinned" in kinds else None, attempt.item if table.needs_weapon else None
    play.tell("maneuver.resolved", attempt.actor, attempt.target, (), **details, limb=limb, item=item)
    if table.interrupts:
        play.impacts[attempt.target].interrupted = True
        play.tell("action.interrupted", attempt.actor, attempt.target)
    for effect in effects:
        _apply(play, attempt, effect)
    return outcome


def _is_due(play: Play, table: Table, attempt: Attempt, when: str) -> bool:
    actor, target = play.combatant(attempt.actor), play.combatant(attempt.target)
    lead: int = getattr(actor, table.score) - getattr(target, table.score)
    return {
        "always": True,
        "higher_score": lead > 0,
        "lower_score": lead < 0,
        "loses_footing": lead < 0 and play.options.lose_footing == "lower_score",
        "strength_over_constitution": actor.strength > target.constitution,
        "neck_knocks_out": play.options.crushed_neck_knocks_out,
    }[when]


def _apply(play: Play, attempt: Attempt, effect: Effect) -> None:
    who, other = (attempt.actor, attempt.target) if effect.who == "actor" else (attempt.target, attempt.actor)
    match effect.do:
        case "condition":
            add_condition(play, who, effect.status)
        case "damage" if not attempt.gentle:
            damage = play.amount(attempt.actor, "damage", AmountRoll(effect.amount), who)
            play.wound(who, damage)
            play.tell("maneuver.damaged", attempt.actor, who, damage=damage)
        case "opening":
            give_opening(play, who, other)
        case "push":
            _push(play, who, other, effect.feet)
        case "restrain" if not play.is_helpless(attempt.actor) and not play.has(who, "dead"):
            _restrain(play, attempt, effect.status)
        case "release":
            end_restraints(play, attempt.actor, who)
        case "disarm" if not attempt.item and play.can_be_disarmed(who):
            add_condition(play, who, "disarmed")


def _push(play: Play, who: str, by: str, feet: int) -> None:
    if play.is_caught(who) or play.stances[who].carrier is not None:
        play.tell("push.blocked", by, who)
        return
    play.push(who, by, feet)
    play.tell("push.landed", by, who, distance=feet)
    slacken(play, pull_apart(play, who))


def give_opening(play: Play, who: str, against: str) -> None:
    play.stances[who].openings |= {against}
    play.tell("opening.gained", who, against)


def _restrain(play: Play, attempt: Attempt, kind: str) -> None:
    """A renewed restraint keeps its age, and a new pin replaces that holder's old limb."""
    stance = play.stances[attempt.target]
    by_age = {(each.holder, each.kind): each for each in stance.restraints}
    by_age[attempt.actor, kind] = Restraint(attempt.actor, kind, attempt.limb if kind == "limb_pinned" else None)
    stance.restraints = tuple(by_age.values())

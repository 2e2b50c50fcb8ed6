"""Looking a total up in a table, and doing what the row says."""

from tussle.rules.actions import Maneuver
from tussle.rules.conditions import add_condition
from tussle.rules.encounter import Restraint
from tussle.rules.maneuvers.table import Effect, Row, Table
from tussle.rules.modifiers import AmountRoll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import end_restraints


def row_for(position: Position, table: Table, action: Maneuver, total: int) -> Row:
    if action.gentle and table.gentle_cap:
        total = min(total, table.gentle_cap)
    if table.breathless_cap and not position.combatant(action.target).breathes:
        total = min(total, table.breathless_cap)
    return table.row(total)


def apply_weapon_table(play: Play, actor: str, target: str, name: str, total: int) -> None:
    """M9. A table that has since been deleted does nothing."""
    table = play.table(name)
    if table is None or play.combatant(actor).incorporeal or play.combatant(target).incorporeal:
        return
    if not table.needs_weapon or play.can_be_disarmed(target):
        apply_table(play, table, Maneuver(actor, target, table.name), total, "weapon")


def apply_table(play: Play, table: Table, action: Maneuver, total: int, cause: str) -> str:
    row = row_for(play, table, action, total)
    effects = [effect for effect in row.effects if _is_due(play, table, action, effect.when)]
    kinds = {effect.status or effect.do for effect in effects}
    outcome = "broken" if action.fragile and "shatter" in kinds else row.outcome
    details = {"maneuver": table.name, "label": table.label, "outcome": outcome, "text": row.text, "cause": cause}
    limb, item = action.limb if "limb_pinned" in kinds else None, action.item if table.needs_weapon else None
    play.tell("maneuver.resolved", action.actor, action.target, (), **details, limb=limb, item=item)
    if table.interrupts:
        play.impacts[action.target].interrupted = True
        play.tell("action.interrupted", action.actor, action.target)
    for effect in effects:
        _apply(play, action, effect)
    return outcome


def _is_due(play: Play, table: Table, action: Maneuver, when: str) -> bool:
    actor, target = play.combatant(action.actor), play.combatant(action.target)
    lead: int = getattr(actor, table.score) - getattr(target, table.score)
    return {
        "always": True,
        "higher_score": lead > 0,
        "lower_score": lead < 0,
        "loses_footing": lead < 0 and play.options.lose_footing == "lower_score",
        "strength_over_constitution": actor.strength > target.constitution,
        "neck_knocks_out": play.options.crushed_neck_knocks_out,
    }[when]


def _apply(play: Play, action: Maneuver, effect: Effect) -> None:
    who, other = (action.actor, action.target) if effect.who == "actor" else (action.target, action.actor)
    match effect.do:
        case "condition":
            add_condition(play, who, effect.status)
        case "damage" if not action.gentle:
            damage = play.amount(action.actor, "damage", AmountRoll(effect.amount), who)
            play.wound(who, damage)
            play.tell("maneuver.damaged", action.actor, who, damage=damage)
        case "opening":
            give_opening(play, who, other)
        case "restrain" if not play.is_out(action.actor) and not play.has(who, "dead"):
            _restrain(play, action, effect.status)
        case "release":
            end_restraints(play, action.actor, who)
        case "disarm" if not action.item and play.can_be_disarmed(who):
            add_condition(play, who, "disarmed")


def give_opening(play: Play, who: str, against: str) -> None:
    play.stances[who].openings |= {against}
    play.tell("opening.gained", who, against)


def _restrain(play: Play, action: Maneuver, kind: str) -> None:
    """A renewed restraint keeps its age, and a new pin replaces that holder's old limb."""
    stance = play.stances[action.target]
    by_age = {(each.holder, each.kind): each for each in stance.restraints}
    by_age[action.actor, kind] = Restraint(action.actor, kind, action.limb if kind == "limb_pinned" else None)
    stance.restraints = tuple(by_age.values())

"""What the rules forbid. Where several things are wrong, the order of the checks decides which is named."""

from collections.abc import Callable
from typing import Any

from tussle.rules.actions import (
    Action,
    Attack,
    BreakFree,
    CoupDeGrace,
    Declare,
    EndRound,
    Grab,
    Maneuver,
    Recover,
    Release,
    Snare,
)
from tussle.rules.encounter import INTENTS_NEEDING_A_PIN
from tussle.rules.errors import Refusal
from tussle.rules.position import Position
from tussle.rules.roster import grabbed
from tussle.rules.strikes import weapon_of

_NEED_BODIES = (Grab, Snare, Maneuver)
_BARRED_BY_A_PIN = (Grab, Snare, Maneuver, Attack)
_BARRED_BY_A_CLING = (Maneuver, Attack)


def refusal(position: Position, action: Action) -> Refusal | None:
    """Why a well-formed action cannot be taken, or `None` if it can."""
    if position.encounter.paused is not None and not _may_go_on_while_paused(position, action):
        return Refusal("round_paused")
    if isinstance(action, EndRound) and action.round not in (None, position.encounter.round):
        wording = f"Round {position.encounter.round} is in play, not round {action.round}."
        return Refusal("wrong_round", wording=wording)
    actor, target = action.parties
    if actor is None:
        return None
    if position.is_out(actor):
        return Refusal("cannot_act", actor)
    if target is not None and (found := _against(position, action, actor, target)):
        return found
    particular = _PARTICULAR.get(action.type)
    return particular(position, action) if particular else None


def _may_go_on_while_paused(position: Position, action: Action) -> bool:
    if not isinstance(action, Declare):
        return isinstance(action, EndRound)
    rolled = (position.encounter.paused or {}).get(action.actor)
    return (
        rolled is not None and rolled.foe is not None and rolled.foe == (action.target or position.foe_of(action.actor))
    )


def _against(position: Position, action: Action, actor: str, target: str) -> Refusal | None:
    met = grabbed(position, target, action.item) if isinstance(action, Grab) else target
    for who in (target, met) if met != target and met in position.stances else (target,):
        if reason := _no_target(position, action, actor, who):
            return Refusal("invalid_target", actor, who, reason)
    if isinstance(action, _NEED_BODIES):
        bodies = (who for who in (actor, met) if who in position.stances)
        if any(position.combatant(who).incorporeal for who in bodies):
            return Refusal("incorporeal", actor, target)
    if isinstance(action, _BARRED_BY_A_PIN) and position.is_pinned(actor):
        return Refusal("pinned", actor)
    if isinstance(action, _BARRED_BY_A_CLING) and position.clings(target, actor):
        return Refusal("clinging", actor, target)
    return None


def _no_target(position: Position, action: Action, actor: str, target: str) -> str | None:
    if target == actor and not isinstance(action, Recover):
        return "{actor} cannot be his own target. Target somebody else."
    if position.has(target, "dead"):
        return "{target} is dead."
    if isinstance(action, Grab) and position.is_out(target):
        return "{target} is out of the fight, and cannot be wrestled."
    return None


def _grab(position: Position, action: Grab) -> Refusal | None:
    target = grabbed(position, action.target, action.item)
    wrestling = target in position.stances[action.actor].grips
    return Refusal("already_wrestling", action.actor, target) if wrestling else None


def _declare(position: Position, action: Declare) -> Refusal | None:
    actor, foe = action.actor, action.target or position.foe_of(action.actor)
    if foe is None or foe not in position.stances[actor].grips:
        return Refusal("not_wrestling", actor)
    if action.intent in INTENTS_NEEDING_A_PIN and not position.has_pin(actor, foe):
        return Refusal("no_pin", actor, foe)
    if action.on_pin == "trip" and position.clings(actor, foe):
        return Refusal("already_clinging", actor, foe)
    return None


def _attack(position: Position, action: Attack) -> Refusal | None:
    hampered = position.stances[action.actor].grips and not position.combatant(action.actor).can_punch
    return Refusal("cannot_punch", action.actor) if hampered and weapon_of(position, action).kind == "punch" else None


def _maneuver(position: Position, action: Maneuver) -> Refusal | None:
    table = position.table(action.maneuver)
    if table and table.needs_weapon and not action.item and not position.can_be_disarmed(action.target):
        return Refusal("nothing_to_disarm", action.actor, action.target)
    return None


def _break_free(position: Position, action: BreakFree) -> Refusal | None:
    restraints = position.stances[action.actor].restraints
    held = any(action.target in (None, restraint.holder) for restraint in restraints)
    return None if held else Refusal("not_restrained", action.actor)


def _coup_de_grace(position: Position, action: CoupDeGrace) -> Refusal | None:
    if not position.has(action.target, "unconscious"):
        return Refusal("not_unconscious", action.actor, action.target)
    too_soon = position.stances[action.target].passed_out_in >= position.encounter.round
    return Refusal("too_soon", action.actor, action.target) if too_soon else None


def _release(position: Position, action: Release) -> Refusal | None:
    targets = position.stances if action.target is None else (action.target,)
    holding = any(position.has_caught(action.actor, who) for who in targets)
    return None if holding else Refusal("nothing_to_release", action.actor)


def _recover(position: Position, action: Recover) -> Refusal | None:
    actor = action.actor
    if action.target in (None, actor) and action.condition == "suffocating" and position.has(actor, "suffocating"):
        return Refusal("invalid_target", actor, actor, "{actor} is suffocating, and needs somebody else's aid.")
    return None


_PARTICULAR: dict[str, Callable[[Position, Any], Refusal | None]] = {
    Grab.type: _grab,
    Declare.type: _declare,
    Attack.type: _attack,
    Maneuver.type: _maneuver,
    BreakFree.type: _break_free,
    CoupDeGrace.type: _coup_de_grace,
    Release.type: _release,
    Recover.type: _recover,
}

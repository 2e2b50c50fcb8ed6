"""The refusals that actions share. Where several things are wrong, the order of the checks decides which is named."""

from tussle.rules.actions import ACTIONS
from tussle.rules.actions.base import Action
from tussle.rules.errors import Refusal
from tussle.rules.position import Position

_SHARED = {
    "round_paused": "The round is paused for the wrestlers' choices. Finish it with End Round, or undo.",
    "cannot_act": "{actor} is out of the fight and cannot act.",
    "invalid_target": "{target} cannot be the target of that.",
    "incorporeal": "The incorporeal cannot wrestle or be wrestled. To take something from one, name the item.",
    "pinned": "{actor} is pinned, and can only struggle at the end of the round.",
    "clinging": "{target} is clinging where {actor} cannot reach.",
}
REFUSALS = _SHARED | {code: message for kind in ACTIONS.values() for code, message in kind.refusals.items()}


def refusal(position: Position, action: Action) -> Refusal | None:
    """Why a well-formed action cannot be taken, or `None` if it can."""
    actor, target = action.parties
    if position.encounter.paused is not None and not action.allowed_in_pause(position):
        return _shared("round_paused")
    if actor is not None and position.is_out(actor):
        return _shared("cannot_act", actor)
    if actor is not None and target is not None and (found := _against(position, action, actor, target)):
        return found
    return action.refusal(position)


def _shared(code: str, actor: str = "", target: str = "") -> Refusal:
    return Refusal(code, actor, target, _SHARED[code])


def _against(position: Position, action: Action, actor: str, target: str) -> Refusal | None:
    real = action.real_target(position, target)
    for who in (target, real) if real != target and real in position.stances else (target,):
        if reason := _why_invalid(position, action, actor, who):
            return Refusal("invalid_target", actor, who, reason)
    if action.needs_bodies:
        bodies = (who for who in (actor, real) if who in position.stances)
        if any(position.combatant(who).incorporeal for who in bodies):
            return _shared("incorporeal", actor, target)
    if action.barred_by_pin and position.is_pinned(actor):
        return _shared("pinned", actor)
    if action.barred_by_cling and position.clings(target, actor):
        return _shared("clinging", actor, target)
    return None


def _why_invalid(position: Position, action: Action, actor: str, target: str) -> str | None:
    if target == actor and not action.may_target_self:
        return "{actor} cannot be their own target. Target somebody else."
    if position.has(target, "dead"):
        return "{target} is dead."
    if action.needs_active_target and position.is_out(target):
        return "{target} is out of the fight, and cannot be wrestled."
    return None

"""The refusals that actions share. Where several things are wrong, the order of the checks decides which is named."""

from tussle.rules.actions import ACTIONS
from tussle.rules.actions.base import SHARED_REFUSALS, Action
from tussle.rules.errors import Refusal
from tussle.rules.position import Position

REFUSALS = SHARED_REFUSALS | {code: message for kind in ACTIONS.values() for code, message in kind.refusals.items()}


class _MostDemanding(Action):
    """An action to which every shared refusal applies."""

    needs_active_target = needs_bodies = barred_by_pin = barred_by_cling = True

    actor: str
    target: str


def passes_shared_refusals(position: Position, actor: str, target: str) -> bool:
    """Whether every action between these two does, so that only an action's own refusals are left to try."""
    return refusal(position, _MostDemanding(actor, target)) is None


def refusal(position: Position, action: Action) -> Refusal | None:
    """Why a well-formed action cannot be taken, or `None` if it can."""
    actor, target = action.parties
    if position.encounter.paused is not None and not action.allowed_in_pause(position):
        return action.refused("round_paused")
    if actor is not None and position.is_out(actor):
        return action.refused("cannot_act")
    if actor is not None and position.has(actor, "tied") and not action.allowed_while_tied():
        return action.refused("tied")
    if target is not None and not action.referee_only and (found := _against(position, action, actor, target)):
        return found
    return action.refusal(position)


def _against(position: Position, action: Action, actor: str | None, target: str) -> Refusal | None:
    """A trap has no actor."""
    real = action.real_target(position, target)
    targets = (target, real) if real != target and real in position.stances else (target,)
    for who in targets:
        if reason := _why_invalid(position, action, actor, who):
            return Refusal("invalid_target", actor or "", who, reason)
    for who in targets:
        if who != actor and (reason := _why_out_of_reach(position, action, actor, who)):
            return Refusal("out_of_reach", actor or "", who, reason)
    if action.needs_bodies:
        for party in (real, actor):
            if party is not None and party in position.stances and position.combatant(party).incorporeal:
                return action.refused("incorporeal", party)
    if actor is not None and action.barred_by_pin and position.is_pinned(actor):
        return action.refused("pinned")
    if actor is not None and action.barred_by_cling and position.clings(target, actor):
        return action.refused("clinging", target)
    return None


def _why_invalid(position: Position, action: Action, actor: str | None, target: str) -> str | None:
    if target == actor and not action.may_target_self():
        return "{actor} cannot be their own target. Target somebody else."
    if position.has(target, "dead") and not action.may_target_the_dead(position):
        return "{target} is dead."
    if action.needs_active_target and position.is_helpless(target):
        state = "out of the fight" if position.is_out(target) else "tied up"
        return f"{{target}} is {state}, and cannot be wrestled."
    return None


def _why_out_of_reach(position: Position, action: Action, actor: str | None, target: str) -> str | None:
    swallower = None if actor is None else position.swallower(actor)
    if swallower is not None and not (action.reaches_swallower and target == swallower):
        return "{actor} has been swallowed, and can only attack the swallower."
    if position.swallower(target) and not action.reaches_the_swallowed:
        return SHARED_REFUSALS["out_of_reach"]
    return None

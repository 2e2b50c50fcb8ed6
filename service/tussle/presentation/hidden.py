"""Leaving hidden combatants out of what anyone but the referee is told.

A combatant is found by their id wherever it stands as a value, so a new field or event is covered with no change here.
"""

from collections.abc import Mapping
from typing import Any

Data = dict[str, Any]

UNSEEN = "something unseen"

_ABOUT_EVERYONE = ("round.paused", "round.ended", "fight.ended")  # These events list combatants, and are told of all.
_NEVER_IDS = ("type", "kind", "name", "public_name", "statuses", "meter", "for", "outcome")


def is_all_hidden(reply: Mapping[str, Any]) -> bool:
    """Whether an action would tell the players nothing, except that someone hidden is there."""
    hidden = _hidden_in(reply)
    if not hidden:
        return False
    action = reply["action"]
    if _names_any([(each.get("actor"), each.get("target")) for each in (action, *action.get("actions", ()))], hidden):
        return True
    seen = [event for event in reply["events"] if _is_seen(event, hidden)]
    anyone_named = any("actor" in event or "target" in event for event in seen)
    return len(hidden) == len(reply["tokens"]) or (len(seen) < len(reply["events"]) and not anyone_named)


def reply_without_hidden(reply: Mapping[str, Any]) -> Mapping[str, Any]:
    """Drops the tokens of the hidden, and every event, roll and legal action that names one."""
    hidden = _hidden_in(reply)
    if not hidden:
        return reply
    places = [place for place, roll in enumerate(reply["rolls"]) if not _names_any(roll, hidden)]
    events = [_without(event, hidden) for event in reply["events"] if _is_seen(event, hidden)]
    for event in events:
        if "rolls" in event:
            event["rolls"] = [places.index(place) for place in event["rolls"] if place in places]
    legal = {who: actions for who, actions in reply["legal"].items() if who not in hidden}
    return {
        **reply,
        "action": _without(reply["action"], hidden),
        "tokens": _seen(reply["tokens"], hidden),
        "rolls": [reply["rolls"][place] for place in places],
        "events": events,
        "legal": {who: [each for each in actions if not _names_any(each, hidden)] for who, actions in legal.items()},
    }


def state_without_hidden(state: Mapping[str, Any]) -> Mapping[str, Any]:
    """Someone who wrestles a hidden foe is left in a clinch of their own."""
    hidden = _hidden_in(state)
    if not hidden:
        return state
    wrestlers = {who: each for who, each in state["wrestlers"].items() if each["foe"] not in hidden}
    return {
        **state,
        "tokens": _seen(state["tokens"], hidden),
        "clinches": [members for members in _without(state["clinches"], hidden) if members],
        "links": [link for link in state["links"] if not _names_any(link, hidden)],
        "wrestlers": _seen(wrestlers, hidden),
    }


def _hidden_in(data: Mapping[str, Any]) -> set[str]:
    return {who for who, token in data["tokens"].items() if token.get("hidden")}


def _seen(by_id: Mapping[str, Any], hidden: set[str]) -> Data:
    return {who: _without(each, hidden) for who, each in by_id.items() if who not in hidden}


def _is_seen(event: Mapping[str, Any], hidden: set[str]) -> bool:
    return event["type"] in _ABOUT_EVERYONE or not _names_any(event, hidden)


def _names_any(value: Any, hidden: set[str]) -> bool:
    if isinstance(value, Mapping):
        return _names_any([each for key, each in value.items() if key not in _NEVER_IDS], hidden)
    if isinstance(value, list | tuple):
        return any(_names_any(each, hidden) for each in value)
    return isinstance(value, str) and value in hidden


def _without(value: Any, hidden: set[str]) -> Any:
    """A copy in which hidden ids are gone from lists, and are null elsewhere."""
    if isinstance(value, Mapping):
        return {key: each if key in _NEVER_IDS else _without(each, hidden) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without(each, hidden) for each in value if not (isinstance(each, str) and each in hidden)]
    return None if isinstance(value, str) and value in hidden else value

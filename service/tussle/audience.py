"""The one allow-list for everyone but the referee.

Whatever players, viewers and public webhooks are told passes through here, the public cards included, since those are
rendered from its output. A field that is not named here stays with the referee.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

Data = dict[str, Any]

_ALWAYS = ("id", "encounter", "revision", "cursor", "round", "paused", "visibility", "public_odds", "at", "undone")
_UNLESS_BLIND = ("outcome", "undoes", "undoes_id", "undoes_type", "legal")
_STATE = ("encounter", "revision", "cursor", "round", "paused", "clinches", "links", "wrestlers", "options")
_TOKEN = ("public_name", "secret", "statuses", "meter", "can_move", "left", "stand_in", "by", "notes", "stuck")
_TOKEN_NUMBERS = ("binding", "strength")
_IMPACT = {"damage": 0, "pushed": 0, "pushed_by": None, "interrupted": False}
_ROLL = ("by", "for", "dice", "sides", "faces", "supplied", "total", "modifiers", "target", "hit")
_ACTION = (
    *("type", "actor", "target", "item", "intent", "distance", "on_pin", "maneuver", "limb", "gentle", "name"),
    *("preset", "ability", "condition", "status", "pause"),
)
_EVENT = (
    *("type", "actor", "target", "clinch", "clinches", "members", "round", "owner", "intended", "item", "weapon"),
    *("name", "preset", "cause", "damage", "halved", "amount", "intent", "distance", "on_pin", "maneuver", "label"),
    *("outcome", "text", "limb", "rounds_left", "ability", "hit_modifier", "save_bonus", "condition", "lacked"),
    *("added", "removed", "kept"),
)
_FREE_TEXT = ("item", "weapon", "name")


def public_reply(reply: Mapping[str, Any]) -> Data:
    """An action's reply as players may see it. Of a blind action they learn only how the tokens now stand."""
    tokens = reply["tokens"]
    if reply["visibility"] != "public":
        unmarked = {who: _token(token) | _IMPACT for who, token in tokens.items()}
        return {**_only(reply, _ALWAYS), "tokens": unmarked, "rolls": [], "events": [], "legal": {}, "cards": []}
    secret = {who for who, token in tokens.items() if token["secret"]}
    shown = [(place, roll) for place, roll in enumerate(reply["rolls"]) if not _is_secret_roll(roll, secret)]
    new_place = {place: number for number, (place, _) in enumerate(shown)}
    disguise = _disguiser(tokens)
    return {
        **_only(reply, _ALWAYS + _UNLESS_BLIND),
        "action": disguise(_only(reply["action"], _ACTION)),
        "tokens": {who: _token(token) for who, token in tokens.items()},
        "rolls": [_only(roll, _ROLL if roll.get("target") in secret else (*_ROLL, "against")) for _, roll in shown],
        "events": [disguise(_event(event, secret, new_place)) for event in reply["events"]],
        "cards": [card for card in reply.get("cards", ()) if card["audience"] == "public"],
    }


def public_state(state: Mapping[str, Any]) -> Data:
    """An encounter as players may see it."""
    return {**_only(state, _STATE), "tokens": {who: _token(token) for who, token in state["tokens"].items()}}


def _only(whole: Mapping[str, Any], names: tuple[str, ...]) -> Data:
    return {name: whole[name] for name in names if name in whole}


def _token(token: Mapping[str, Any]) -> Data:
    numbers = () if token["secret"] else _TOKEN_NUMBERS
    return {"name": token["public_name"], **_only(token, (*_TOKEN, *_IMPACT, *numbers))}


def _is_secret_roll(roll: Mapping[str, Any], secret: set[str]) -> bool:
    return roll["for"] == "strength" and roll["by"] in secret


def _event(event: Mapping[str, Any], secret: set[str], new_place: dict[int, int]) -> Data:
    shown = _only(event, _EVENT if event.get("target") in secret else (*_EVENT, "binding"))
    if places := [new_place[place] for place in event.get("rolls", ()) if place in new_place]:
        shown["rolls"] = places
    return shown


def _disguiser(tokens: Mapping[str, Any]) -> Callable[[Data], Data]:
    """A secret name can also sit inside other text, as in "Doppelganger's claws"."""
    disguises = {
        token["name"]: token["public_name"] for token in tokens.values() if token["name"] != token["public_name"]
    }

    def disguise(entry: Data) -> Data:
        for field in _FREE_TEXT if disguises else ():
            if field in entry:
                entry[field] = _disguised(entry[field], disguises)
        return entry

    return disguise


def _disguised(text: str, disguises: Mapping[str, str]) -> str:
    for name, public_name in disguises.items():
        if name.casefold() in text.casefold():
            text = public_name.join(re.split(rf"(?<!\w){re.escape(name)}(?!\w)", text, flags=re.IGNORECASE))
    return text
